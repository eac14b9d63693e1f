import shader from '../../../shaders/draw.wgsl?webgl2';
import { cullsBackFaces, Feature } from '../pack/features.ts';
import { pollWhile } from './gl-timer.ts';
import { compileProgram, finishProgram } from './programs.ts';

export const DRAW_BINDINGS = shader.bindings;

/** The program and fixed state for each set of features. */
export class DrawPrograms {
  readonly #gl: WebGL2RenderingContext;
  readonly #compiling = new Map<number, WebGLProgram>();
  readonly #ready = new Map<number, WebGLProgram>();

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    // The shaders flip Y, which reverses the winding.
    gl.frontFace(gl.CW);
    gl.depthFunc(gl.LEQUAL);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }

  #compile(features: number): WebGLProgram {
    const program = this.#compiling.get(features) ?? compileProgram(this.#gl, shader, 'fragment', features);
    this.#compiling.set(features, program);
    return program;
  }

  #finish(features: number): WebGLProgram {
    const program = this.#ready.get(features) ?? finishProgram(this.#gl, this.#compile(features));
    this.#ready.set(features, program);
    return program;
  }

  /** Compiles in the background, where the browser can. */
  async prepare(features: number): Promise<void> {
    const program = this.#compile(features);
    const parallel = this.#gl.getExtension('KHR_parallel_shader_compile');
    if (parallel)
      await pollWhile(() => this.#gl.getProgramParameter(program, parallel.COMPLETION_STATUS_KHR) === false);
    this.#finish(features);
  }

  use(features: number): void {
    const gl = this.#gl;
    const blended = (features & Feature.BLENDED) !== 0;
    gl.useProgram(this.#finish(features));
    gl[cullsBackFaces(features) ? 'enable' : 'disable'](gl.CULL_FACE);
    gl[blended ? 'enable' : 'disable'](gl.BLEND);
    gl.depthMask(!blended);
  }
}
