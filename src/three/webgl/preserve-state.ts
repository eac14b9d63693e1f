import { POSE_BINDINGS } from '../../engine/webgl2/pose-passes.ts';
import { watchContext } from './watch-context.ts';

/** Runs `call`, and puts back all the state that the engine sets, so that three.js's record of it stays true. */
export function preserveState<Result>(gl: WebGL2RenderingContext, call: () => Result): Result {
  if (gl.isContextLost()) return call();
  const watched = watchContext(gl);
  const restores: (() => void)[] = [];
  const keep = <Value>(name: number, restore: (value: Value) => void): void => {
    const value = gl.getParameter(name);
    restores.push(() => restore(value));
  };
  // three.js binds the engine's textures too, and the call may replace those.
  const keepTexture = (name: number, target: number): void =>
    keep(name, (texture: WebGLTexture) =>
      gl.bindTexture(target, watched.isDeleted(texture) ? null : texture),
    );
  keep(gl.ACTIVE_TEXTURE, (unit: number) => gl.activeTexture(unit));
  const units = new Set<number>();
  const keepUnit = (unit: number): void => {
    if (units.has(unit)) return;
    units.add(unit);
    keepTexture(gl.TEXTURE_BINDING_2D, gl.TEXTURE_2D);
    keepTexture(gl.TEXTURE_BINDING_2D_ARRAY, gl.TEXTURE_2D_ARRAY);
    keep(gl.SAMPLER_BINDING, (sampler: WebGLSampler) => gl.bindSampler(unit - gl.TEXTURE0, sampler));
    restores.push(() => gl.activeTexture(unit));
  };
  keep(gl.DRAW_FRAMEBUFFER_BINDING, (target: WebGLFramebuffer) =>
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target),
  );
  keep(gl.READ_FRAMEBUFFER_BINDING, (target: WebGLFramebuffer) =>
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, target),
  );
  // A program that was deleted while in use is gone once another takes its place.
  const program = gl.getParameter(gl.CURRENT_PROGRAM);
  const kept = program && !gl.getProgramParameter(program, gl.DELETE_STATUS) ? program : null;
  restores.push(() => gl.useProgram(kept));
  keep(gl.VERTEX_ARRAY_BINDING, (array: WebGLVertexArrayObject) => gl.bindVertexArray(array));
  keep(gl.ARRAY_BUFFER_BINDING, (buffer: WebGLBuffer) => gl.bindBuffer(gl.ARRAY_BUFFER, buffer));
  keep(gl.UNIFORM_BUFFER_BINDING, (buffer: WebGLBuffer) => gl.bindBuffer(gl.UNIFORM_BUFFER, buffer));
  const block = gl.getIndexedParameter(gl.UNIFORM_BUFFER_BINDING, POSE_BINDINGS.frame);
  restores.push(() => gl.bindBufferBase(gl.UNIFORM_BUFFER, POSE_BINDINGS.frame, block));
  keep(gl.VIEWPORT, ([x, y, width, height]: Int32Array) => gl.viewport(x, y, width, height));
  const mask = watched.colorMask();
  restores.push(() => gl.colorMask(...mask));
  for (const name of [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL])
    keep(name, (value: boolean) => gl.pixelStorei(name, value));
  for (const name of [gl.CULL_FACE, gl.BLEND, gl.SCISSOR_TEST, gl.RASTERIZER_DISCARD])
    if (gl.isEnabled(name)) restores.push(() => gl.enable(name));
  const outer = watched.onUnit;
  watched.onUnit = keepUnit;
  try {
    return call();
  } finally {
    watched.onUnit = undefined;
    for (const restore of restores.reverse()) restore();
    watched.onUnit = outer;
  }
}
