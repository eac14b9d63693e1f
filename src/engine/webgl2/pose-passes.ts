import shader from '../../../shaders/engine/webgl2/pose.wgsl?webgl2';
import type { PaletteShape } from '../chunks.ts';
import { TEXELS_ACROSS } from './data-texture.ts';
import { compileProgram, finishProgram } from './programs.ts';
import { TransformTexture } from './transform-texture.ts';

export const POSE_BINDINGS = shader.bindings;

/** Each chunk starts a row. The palette and its twin take 48 MiB each when full. */
export const PALETTE: PaletteShape = { capacity: 512 * TEXELS_ACROSS, alignment: TEXELS_ACROSS };

/** TEXEL_ROWS in the shader. */
const VIEWPORT_ROWS = 2048;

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
  readonly #passes: readonly (readonly [WebGLProgram, TransformTexture])[];
  readonly #jobs: WebGLBuffer;
  readonly #attributes: WebGLVertexArrayObject;

  constructor(gl: WebGL2RenderingContext, paletteBinding: number) {
    this.#gl = gl;
    const programs = ['sampleLocals', 'composePalette'].map((entryPoint) =>
      compileProgram(gl, shader, entryPoint),
    );
    const targets = [shader.bindings.locals, paletteBinding].map(
      (binding) => new TransformTexture(gl, binding),
    );
    this.#passes = programs.map((program, pass) => [finishProgram(gl, program), targets[pass]]);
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

  /** `jobs` holds `PoseJob`s, which fill `entries` of the palette. */
  run(jobs: Uint32Array, entries: number): void {
    const gl = this.#gl;
    gl.bindVertexArray(this.#attributes);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#jobs);
    gl.bufferData(gl.ARRAY_BUFFER, jobs, gl.STREAM_DRAW);
    gl.viewport(0, 0, TEXELS_ACROSS, VIEWPORT_ROWS);
    gl.disable(gl.CULL_FACE);
    gl.disable(gl.BLEND);
    for (const [program, texture] of this.#passes) {
      texture.target(entries);
      gl.useProgram(program);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, jobs.byteLength / JOB_BYTES);
    }
  }
}
