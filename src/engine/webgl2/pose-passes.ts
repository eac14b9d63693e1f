import shader from '../../../shaders/engine/webgl2/pose.wgsl?webgl2';
import type { PaletteShape } from '../chunks.ts';
import { TEXELS_ACROSS } from './data-texture.ts';
import { compileProgram, finishProgram, writeWholeTexels } from './programs.ts';
import type { TransformTexture } from './transform-texture.ts';

export const POSE_BINDINGS = shader.bindings;

/** Each chunk starts a row. The palette and the local transforms take 48 MiB each when full. */
export const PALETTE: PaletteShape = { capacity: 512 * TEXELS_ACROSS, alignment: TEXELS_ACROSS };

/** TEXEL_ROWS in the shader. */
const VIEWPORT_ROWS = 2048;

/** For a caller that cannot draw in rounds. */
export const LARGEST_PALETTE: PaletteShape = { ...PALETTE, capacity: VIEWPORT_ROWS * TEXELS_ACROSS };

/** The attributes of the shader's `vertex`. */
export type PoseJob = readonly [
  firstEntry: number,
  stride: number,
  count: number,
  firstSeen: number,
  modelStart: number,
  binds: number,
];
const JOB_BYTES = 24;

/** Poses members with two fragment passes, whatever the number of crowds. */
export class PosePasses {
  readonly #gl: WebGL2RenderingContext;
  readonly #programs: readonly WebGLProgram[];
  readonly #jobs: WebGLBuffer;
  readonly #attributes: WebGLVertexArrayObject;

  constructor(gl: WebGL2RenderingContext, source = shader) {
    this.#gl = gl;
    const programs = ['sampleLocals', 'composePalette'].map((entryPoint) =>
      compileProgram(gl, source, entryPoint),
    );
    this.#programs = programs.map((program) => finishProgram(gl, program));
    this.#jobs = gl.createBuffer();
    this.#attributes = gl.createVertexArray();
    gl.bindVertexArray(this.#attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#jobs);
    for (const [location, size] of [4, 2].entries()) {
      gl.enableVertexAttribArray(location);
      gl.vertexAttribIPointer(location, size, gl.UNSIGNED_INT, JOB_BYTES, 16 * location);
      gl.vertexAttribDivisor(location, 1);
    }
  }

  /** `jobs` holds `PoseJob`s. */
  run(jobs: Uint32Array, locals: TransformTexture, palette: TransformTexture): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#jobs);
    gl.bufferData(gl.ARRAY_BUFFER, jobs, gl.STREAM_DRAW);
    writeWholeTexels(gl, TEXELS_ACROSS, VIEWPORT_ROWS);
    locals.bind(POSE_BINDINGS.locals);
    [locals, palette].forEach((texture, pass) => {
      gl.useProgram(this.#programs[pass]);
      texture.asTarget(() => gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, jobs.byteLength / JOB_BYTES));
    });
  }

  destroy(): void {
    for (const program of this.#programs) this.#gl.deleteProgram(program);
    this.#gl.deleteBuffer(this.#jobs);
    this.#gl.deleteVertexArray(this.#attributes);
  }
}
