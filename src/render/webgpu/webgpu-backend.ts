import meshShader from '../../../shaders/render/draw.wgsl?webgpu';
import { Feature } from '../../engine/pack/features.ts';
import type { Dimensions, Shortfall } from '../../engine/resizable.ts';
import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import { polled } from '../../engine/webgpu/poll-device.ts';
import { Resources } from '../../engine/webgpu/resources.ts';
import { WebGpuEngine } from '../../engine/webgpu/webgpu-engine.ts';
import type { Backend, BackendOptions, Canvas, FrameCost, TimedDraw } from '../backend.ts';
import { BEYOND_BASIC } from '../editions.ts';
import { type Frame, NO_SCENERY } from '../frame.ts';
import type { AtlasFormat } from '../impostors/atlas.ts';
import { ModelResources } from '../model-resources.ts';
import { encodeFrame } from '../passes/frame-passes.ts';
import { MESH_PROGRAM, type Program } from '../passes/pass.ts';
import type { WebGpuAtlas } from './atlas.ts';
import { canvasSurface } from './canvas-surface.ts';
import type { LoadedEditions } from './editions/loaded.ts';
import { type EncoderContext, type EncoderOptions, WebGpuEncoder } from './encoder.ts';
import { Materials } from './materials.ts';
import { Mesh } from './mesh.ts';
import { Pictures } from './pictures.ts';
import { Pipelines } from './pipelines.ts';
import type { ComputeRaster } from './raster/compute-raster.ts';
import { loadRaster, RasterChoice } from './raster/raster-choice.ts';
import { type Surface, Targets } from './targets.ts';

/** Draws the engine's lists indirectly. It needs a device and a surface, not a browser. */
export class WebGpuBackend implements Backend, EncoderContext {
  readonly adapter: string;
  readonly maxSize: number;
  readonly engine: WebGpuEngine;
  readonly targets: Targets;
  readonly models: ModelResources<Materials, Mesh>;
  atlas: WebGpuAtlas | undefined;
  readonly programs = new Map<Program, Pipelines>();
  readonly editions: LoadedEditions;
  readonly tuning: RasterChoice | undefined;
  readonly #device: GPUDevice;
  readonly #forcedRaster: ComputeRaster | undefined;
  readonly #resources: Resources;
  readonly #uniforms: Record<string, GPUBuffer> = {};
  #written: Frame['uniforms'] = {};
  #cache = new WeakMap<object, unknown>();
  /** What the bind groups in `#cache` depend on. */
  #cachedFor: readonly unknown[] = [];

  /** Takes the device over: `dispose` destroys it. */
  static async create(device: GPUDevice, surface: Surface, options: BackendOptions): Promise<WebGpuBackend> {
    device.addEventListener('uncapturederror', ({ error }) =>
      error instanceof GPUOutOfMemoryError
        ? options.onLost('it ran out of memory')
        : options.onError(error.message),
    );
    void device.lost.then(({ message }) => options.onLost(message || 'the device was lost'));
    const { antialias, rasterizer } = options;
    const targets = new Targets(device, surface, antialias);
    const editions = {};
    // The compute rasteriser draws four samples a pixel.
    const forced = antialias && rasterizer === 'compute' ? loadRaster(device, targets, editions) : undefined;
    const [engine, raster] = await Promise.all([WebGpuEngine.create(device), forced]);
    return new WebGpuBackend(engine, targets, editions, antialias && rasterizer === 'auto' ? 'auto' : raster);
  }

  static onCanvas(device: GPUDevice, canvas: Canvas, options: BackendOptions): Promise<WebGpuBackend> {
    return WebGpuBackend.create(device, canvasSurface(device, canvas), options);
  }

  private constructor(
    engine: WebGpuEngine,
    targets: Targets,
    editions: LoadedEditions,
    raster: ComputeRaster | 'auto' | undefined,
  ) {
    const { device } = engine;
    const { vendor, architecture, description, isFallbackAdapter } = device.adapterInfo;
    const resources = new Resources(device, 'stage');
    const pictures = new Pictures(resources);
    // Firefox names no adapter.
    const unnamed = isFallbackAdapter ? 'unnamed software adapter' : 'unnamed adapter';
    this.adapter = description || `${vendor} ${architecture}`.trim() || unnamed;
    this.maxSize = device.limits.maxTextureDimension2D;
    this.engine = engine;
    this.targets = targets;
    this.editions = editions;
    this.#device = device;
    this.models = new ModelResources(
      engine,
      (model) => new Materials(device, model, pictures),
      (detail, name) => new Mesh(device, detail, name),
    );
    this.programs.set(MESH_PROGRAM, new Pipelines(device, targets, MESH_PROGRAM, meshShader, editions));
    if (raster === 'auto')
      this.tuning = new RasterChoice(
        () => loadRaster(device, targets, editions),
        (...args) => this.#drawUnseen(...args),
      );
    else this.#forcedRaster = raster;
    this.#resources = resources;
  }

  get #raster(): ComputeRaster | undefined {
    return this.#forcedRaster ?? this.tuning?.chosen;
  }

  async load(program: Program): Promise<void> {
    const shader = (await program.load?.webgpu())?.default;
    if (shader && !this.programs.has(program))
      this.programs.set(program, new Pipelines(this.#device, this.targets, program, shader, this.editions));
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
    await this.programs.get(program)?.variants.prepare(features);
  }

  async loadAtlas(): Promise<(shape: AtlasFormat) => WebGpuAtlas> {
    const { WebGpuAtlas } = await import('./atlas.ts');
    return (shape) => new WebGpuAtlas(this, shape);
  }

  setAtlas(atlas: WebGpuAtlas | undefined): void {
    this.atlas?.destroy();
    this.atlas = atlas;
    this.engine.impostors = atlas?.cache;
  }

  shortfalls(size: Dimensions): (Shortfall | undefined)[] {
    return [this.targets.shortfall(size), this.#raster?.shortfall(size)];
  }

  #encode(frame: Frame, options: Pick<EncoderOptions, 'raster' | 'thinning' | 'timer'>): void {
    for (const [name, floats] of Object.entries(frame.uniforms)) {
      this.#uniforms[name] ??= this.#resources.buffer(name, GPUBufferUsage.UNIFORM, floats.byteLength);
      if (floats !== this.#written[name]) this.engine.write(this.#uniforms[name], 0, floats);
    }
    this.#written = frame.uniforms;
    const shadowMap = this.editions.full?.shadowMap(frame).bindings;
    const sampleBuffers = options.raster?.buffersFor(frame.size);
    const environment = this.editions.ibl?.uploaded;
    const cachedFor = [shadowMap, environment, sampleBuffers?.samples, frame.lightFeatures];
    if (cachedFor.some((source, i) => source !== this.#cachedFor[i])) this.#cache = new WeakMap();
    this.#cachedFor = cachedFor;
    const bindings = {
      ...this.engine.bindings,
      ...this.#uniforms,
      ...sampleBuffers,
      ...environment?.bindings,
      ...shadowMap,
    };
    const raster = sampleBuffers && options.raster;
    encodeFrame(new WebGpuEncoder(this, frame, { ...options, raster, bindings, cache: this.#cache }), frame);
  }

  draw(frame: Frame, timer?: PassTimer): void {
    this.#encode(frame, { raster: this.#raster, timer });
  }

  divert(canvas: Canvas): () => void {
    const { surface } = this.targets;
    this.targets.surface = canvasSurface(this.#device, canvas);
    return () => {
      this.targets.surface = surface;
      canvas.getContext('webgpu')?.unconfigure();
    };
  }

  /** A rasteriser that finds no memory takes for ever. */
  async #drawUnseen(frame: Frame, raster: ComputeRaster | undefined, thinning: number): Promise<FrameCost> {
    try {
      await this.engine.reserve([], () => [raster?.shortfall(frame.size)]);
    } catch {
      return { time: Infinity, triangles: 0 };
    }
    await this.finished();
    const started = performance.now();
    // Shadows and the floor would cost both rasterisers the same, and hide their difference.
    this.#encode({ ...frame, scenery: NO_SCENERY }, { raster, thinning });
    await this.finished();
    return { time: performance.now() - started, triangles: (await this.engine.readDrawn()).triangles };
  }

  async loadTimer(): Promise<TimedDraw> {
    const { PassTimer } = await import('../../engine/webgpu/pass-timer.ts');
    return async (frame) => {
      const timer = this.#device.features.has('timestamp-query') ? new PassTimer(this.#device) : undefined;
      this.draw(frame, timer);
      return timer?.read().catch(() => undefined);
    };
  }

  finished(): Promise<void> {
    // It rejects only when the device is lost, which is reported by itself.
    return polled(this.#device, this.#device.queue.onSubmittedWorkDone()).catch(() => {});
  }

  /** WebGPU reports them unasked. */
  reportErrors(): void {}

  dispose(): void {
    // Reads that are under way finish first.
    void this.finished().then(() => this.#device.destroy());
  }
}
