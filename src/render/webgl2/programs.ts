import bindings from '../../../shaders/render/draw.wgsl?full&bindings';
import meshShader from '../../../shaders/render/draw.wgsl?webgl2';
import { pollWhile } from '../../engine/webgl2/poll-while.ts';
import { compileProgram, finishProgram } from '../../engine/webgl2/programs.ts';
import { type Editions, editionFor } from '../editions.ts';
import { type Program, pipelineState } from '../passes/pass.ts';

/** Every shader that draws has a resource at the same binding. */
export const DRAW_BINDINGS = bindings;

/** A program's GL program and fixed state for each set of features. */
export class Programs {
  readonly #gl: WebGL2RenderingContext;
  readonly #program: Program;
  readonly #shader: GlslShader;
  readonly #editions: Editions<GlslShader>;
  readonly #compiling = new Map<number, WebGLProgram>();
  readonly #ready = new Map<number, WebGLProgram>();

  constructor(
    gl: WebGL2RenderingContext,
    program: Program,
    editions: Editions<GlslShader>,
    shader = meshShader,
  ) {
    this.#editions = editions;
    this.#gl = gl;
    this.#program = program;
    this.#shader = shader;
  }

  #compile(features: number): WebGLProgram {
    const program =
      this.#compiling.get(features) ??
      compileProgram(this.#gl, editionFor(this.#shader, features, this.#editions), 'fragment', features);
    this.#compiling.set(features, program);
    return program;
  }

  #get(features: number): WebGLProgram {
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
    this.#get(features);
  }

  use(features: number): void {
    const gl = this.#gl;
    const { slopeBias } = this.#program;
    const { blend, writesDepth, cullsBackFaces } = pipelineState(this.#program, features);
    gl.useProgram(this.#get(features));
    gl[cullsBackFaces ? 'enable' : 'disable'](gl.CULL_FACE);
    gl[slopeBias ? 'enable' : 'disable'](gl.POLYGON_OFFSET_FILL);
    gl[blend ? 'enable' : 'disable'](gl.BLEND);
    gl.depthMask(writesDepth);
    if (slopeBias) gl.polygonOffset(slopeBias, 0);
    if (blend === 'over') gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    if (blend === 'under') gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);
    if (blend === 'multiply') gl.blendFuncSeparate(gl.ZERO, gl.SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  }
}
