import shader from '../../../../shaders/sieve/probe.wgsl?webgl2';
import { RUN_LOCATION } from '../../../engine/pack/vertex-layout.ts';
import { pollWhile } from '../poll-while.ts';
import { compileProgram, finishProgram } from '../programs.ts';

/** Pixels. */
const PROBE_SIZE = 64;
const TRIANGLES = 20_000;

/** Whether the sieve is right about this GPU, if it takes it to snap vertices to so many `bits` of a pixel. */
export async function snapsTo(gl: WebGL2RenderingContext, bits: number): Promise<boolean> {
  const program = finishProgram(gl, compileProgram(gl, shader, 'fragment'));
  const [framebuffer, samples, query] = [gl.createFramebuffer(), gl.createRenderbuffer(), gl.createQuery()];
  gl.bindRenderbuffer(gl.RENDERBUFFER, samples);
  gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, gl.RGBA8, PROBE_SIZE, PROBE_SIZE);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, samples);
  gl.viewport(0, 0, PROBE_SIZE, PROBE_SIZE);
  gl.disable(gl.CULL_FACE);
  gl.vertexAttribI4ui(RUN_LOCATION + 1, bits, 0, 0, 0);
  gl.beginQuery(gl.ANY_SAMPLES_PASSED, query);
  gl.drawArrays(gl.TRIANGLES, 0, 3 * TRIANGLES);
  gl.endQuery(gl.ANY_SAMPLES_PASSED);
  gl.flush();
  await pollWhile(() => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE) === false);
  const agrees = gl.getQueryParameter(query, gl.QUERY_RESULT) === 0;
  gl.deleteQuery(query);
  gl.deleteFramebuffer(framebuffer);
  gl.deleteRenderbuffer(samples);
  gl.deleteProgram(program);
  return agrees;
}

/**
 * Most GPUs snap to 8 bits and SwiftShader to 4, whereas `SUBPIXEL_BITS` is only a lower bound. One of the two must be
 * wrong, or else the probe has drawn nothing.
 */
export async function findSnapping(gl: WebGL2RenderingContext): Promise<number | undefined> {
  const [isFine, isCoarse] = await Promise.all([snapsTo(gl, 8), snapsTo(gl, 4)]);
  if (isFine === isCoarse) return undefined;
  return isFine ? 8 : 4;
}
