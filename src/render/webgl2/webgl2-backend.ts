import { outOfMemory } from '../../engine/gpu-engine.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { Dimensions, Shortfall } from '../../engine/resizable.ts';
import { DataTexture } from '../../engine/webgl2/data-texture.ts';
import { takeErrors } from '../../engine/webgl2/errors.ts';
import type { GlTimer } from '../../engine/webgl2/gl-timer.ts';
import { gpuFinished } from '../../engine/webgl2/poll-while.ts';
import { WebGl2Engine } from '../../engine/webgl2/webgl2-engine.ts';
import type { Backend, BackendOptions, TimedDraw } from '../backend.ts';
import { BEYOND_BASIC } from '../editions.ts';
import type { Frame } from '../frame.ts';
import type { AtlasFormat } from '../impostors/atlas.ts';
import { ModelResources } from '../model-resources.ts';
import { encodeFrame } from '../passes/frame-passes.ts';
import { MESH_PROGRAM, type Program } from '../passes/pass.ts';
import type { WebGl2Atlas } from './atlas.ts';
import type { LoadedEditions } from './editions/loaded.ts';
import { type EncoderContext, WebGl2Encoder } from './encoder.ts';
import { Materials } from './materials.ts';
import { Mesh } from './mesh.ts';
import { DRAW_BINDINGS, Programs } from './programs.ts';
import { Targets } from './targets.ts';

/** Draws the engine's lists as instances. It has one rasteriser, whichever the options ask for. */
export class WebGl2Backend implements Backend, EncoderContext {
  readonly adapter: string;
  readonly maxSize: number;
  readonly engine: WebGl2Engine;
  readonly targets: Targets;
  readonly models: ModelResources<Materials, Mesh>;
  atlas: WebGl2Atlas | undefined;
  readonly programs = new Map<Program, Programs>();
  readonly editions: LoadedEditions = {};
  readonly noMorphs: DataTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #options: BackendOptions;
  readonly #uniforms: Record<string, WebGLBuffer> = {};
  #written: Frame['uniforms'] = {};

  constructor(gl: WebGL2RenderingContext, options: BackendOptions) {
    // Firefox gives the real name here, and warns about the extension.
    const renderer: string = gl.getParameter(gl.RENDERER);
    const unmasked = renderer === 'WebKit WebGL' && gl.getExtension('WEBGL_debug_renderer_info');
    this.adapter = unmasked ? gl.getParameter(unmasked.UNMASKED_RENDERER_WEBGL) : renderer;
    this.maxSize = Math.min(gl.getParameter(gl.MAX_RENDERBUFFER_SIZE), 8192);
    this.#gl = gl;
    this.#options = options;
    this.engine = new WebGl2Engine(gl, () => this.reportErrors());
    this.targets = new Targets(gl, options.antialias);
    this.models = new ModelResources(
      this.engine,
      (model) => {
        if (model.morphs.length / 4 > this.engine.maxTexels) throw outOfMemory();
        return new Materials(gl, model);
      },
      (detail) => new Mesh(gl, detail),
    );
    this.programs.set(MESH_PROGRAM, new Programs(gl, MESH_PROGRAM, this.editions));
    this.noMorphs = new DataTexture(gl, DRAW_BINDINGS.morphs, 0);
    gl.enable(gl.DEPTH_TEST);
    gl.depthFunc(gl.LEQUAL);
    // The shaders flip Y, which reverses the winding.
    gl.frontFace(gl.CW);
  }

  async load(program: Program): Promise<void> {
    const shader = (await program.load?.webgl2())?.default;
    if (shader && !this.programs.has(program))
      this.programs.set(program, new Programs(this.#gl, program, this.editions, shader));
  }

  async loadEditions(features: number): Promise<void> {
    const [full, ibl] = await Promise.all([
      features & BEYOND_BASIC && import('./editions/full.ts'),
      features & Feature.ENVIRONMENT && import('./editions/ibl.ts'),
    ]);
    if (full) this.editions.full ??= new full.FullEdition(this.engine);
    if (ibl) this.editions.ibl ??= new ibl.IblEdition(this.engine);
  }

  async compile(program: Program, features: number): Promise<void> {
    await this.programs.get(program)?.prepare(features);
  }

  async loadAtlas(): Promise<(shape: AtlasFormat) => WebGl2Atlas> {
    const { WebGl2Atlas } = await import('./atlas.ts');
    return (shape) => new WebGl2Atlas(this, shape);
  }

  setAtlas(atlas: WebGl2Atlas | undefined): void {
    this.atlas?.destroy();
    this.atlas = atlas;
    this.engine.impostors = atlas?.cache;
  }

  shortfalls(size: Dimensions): (Shortfall | undefined)[] {
    return [this.targets.shortfall(size)];
  }

  draw(frame: Frame, timer?: GlTimer): void {
    for (const [name, floats] of Object.entries(frame.uniforms)) {
      this.#uniforms[name] ??= this.#gl.createBuffer();
      if (floats !== this.#written[name])
        this.engine.writeUniforms(DRAW_BINDINGS[name], this.#uniforms[name], floats);
    }
    this.#written = frame.uniforms;
    this.editions.full?.bindShadowMap(frame);
    this.editions.ibl?.uploaded?.bind();
    encodeFrame(new WebGl2Encoder(this, frame, timer), frame);
  }

  async loadTimer(): Promise<TimedDraw> {
    const { GlTimer } = await import('../../engine/webgl2/gl-timer.ts');
    const extension = this.#gl.getExtension('EXT_disjoint_timer_query_webgl2');
    return async (frame) => {
      const timer = extension ? new GlTimer(this.#gl, extension) : undefined;
      this.draw(frame, timer);
      return timer?.read();
    };
  }

  finished(): Promise<void> {
    return gpuFinished(this.#gl);
  }

  /** A lost context is reported here too, since its event comes later. */
  reportErrors(): void {
    const errors = takeErrors(this.#gl);
    if (this.#gl.isContextLost()) this.#options.onLost('the context was lost');
    else if (errors.includes('OUT_OF_MEMORY')) this.#options.onLost('it ran out of memory');
    else if (errors.length > 0) this.#options.onError(errors.join(', '));
  }

  dispose(): void {
    if (!this.#gl.isContextLost()) this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }
}
