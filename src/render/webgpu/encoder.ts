import type { Phase } from '../../engine/chunks.ts';
import type { FrameData } from '../../engine/frame-data.ts';
import type { DrawList } from '../../engine/webgpu/draw-list.ts';
import { encodeDispatches } from '../../engine/webgpu/kernels.ts';
import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import type { Bindings } from '../../engine/webgpu/resources.ts';
import type { Frame } from '../frame.ts';
import type { Encoder, Program, Specialise } from '../passes/pass.ts';
import type { WebGpuAtlas } from './atlas.ts';
import type { DrawContext } from './draw-context.ts';
import type { FullEdition } from './editions/full.ts';
import type { LoadedEditions } from './editions/loaded.ts';
import { type Pipelines, usePipeline } from './pipelines.ts';
import type { ComputeRaster } from './raster/compute-raster.ts';
import type { Targets } from './targets.ts';

export interface EncoderContext extends DrawContext {
  readonly targets: Targets;
  readonly editions: LoadedEditions;
  readonly atlas: WebGpuAtlas | undefined;
}

export interface EncoderOptions {
  /** What every draw may bind, besides its batch's material. */
  readonly bindings: Bindings;
  /** Keeps bind groups, by what they are for, for as long as `bindings` and the lights' features stay the same. */
  readonly cache: WeakMap<object, unknown>;
  readonly raster: ComputeRaster | undefined;
  /** For autotuning, as in `CullOptions`. Such a frame is never shown. */
  readonly thinning?: number;
  readonly timer?: PassTimer;
}

/**
 * Encodes one frame. Each round of the engine's is a compute pass that poses, and a render pass. It records no render
 * bundles, since Safari 26 rebuilds those with indirect draws on every frame (WebKit bug 320490).
 */
export class WebGpuEncoder implements Encoder {
  readonly #context: EncoderContext;
  readonly #frame: Frame;
  readonly #options: EncoderOptions;
  /** Undefined while the target is the picture. */
  #cascade: number | undefined;
  #commands!: GPUCommandEncoder;
  #list!: DrawList;
  #round = 0;
  #pass!: GPURenderPassEncoder;

  constructor(context: EncoderContext, frame: Frame, options: EncoderOptions) {
    this.#context = context;
    this.#frame = frame;
    this.#options = options;
  }

  get #raster(): ComputeRaster | undefined {
    return this.#cascade === undefined ? this.#options.raster : undefined;
  }

  #cached<Value>(key: object, create: () => Value): Value {
    const { cache } = this.#options;
    if (!cache.has(key)) cache.set(key, create());
    return cache.get(key) as Value;
  }

  begin(view: FrameData, cascade?: number): void {
    const { engine } = this.#context;
    const { bindings, thinning, timer } = this.#options;
    this.#cascade = cascade;
    this.#commands = engine.device.createCommandEncoder({
      label: cascade === undefined ? 'picture' : 'shadow map',
    });
    this.#list = engine.cull(this.#commands, view, { splitsSmall: Boolean(this.#raster), thinning, timer });
    this.#raster?.clear(this.#commands, bindings);
    this.#beginRound(0);
  }

  #beginRound(index: number): void {
    const { engine, targets, models, editions } = this.#context;
    const { bindings, thinning, timer } = this.#options;
    const { rounds } = this.#list;
    const raster = this.#raster;
    const round = rounds.at(index);
    if (round) engine.pose(this.#commands, round, timer);
    if (round && raster) {
      const dispatches = this.#cached(round, () =>
        raster.dispatches(round, this.#frame.lightFeatures, engine.detailStarts, (model, batch) => ({
          ...bindings,
          ...models.get(model).materials.batches[batch.index],
        })),
      );
      if (dispatches.length > 0) encodeDispatches(this.#commands, dispatches, timer?.writes('rasterise'));
    }
    const shows = index >= rounds.length - 1 && !thinning;
    const cascade = this.#cascade;
    this.#round = index;
    this.#pass = this.#commands.beginRenderPass({
      ...(cascade === undefined
        ? targets.describePass(this.#frame, index === 0, shows)
        : (editions.full as FullEdition).describePass(this.#frame, cascade, index === 0)),
      timestampWrites: timer?.writes(cascade === undefined ? 'draw' : 'shadow'),
    });
  }

  drawMembers(phase: Phase, program: Program, specialise: Specialise): void {
    const { engine, models, programs } = this.#context;
    const pipelines = programs.get(program) as Pipelines;
    const { rounds, buffer: list } = this.#list;
    rounds.forEach(({ [phase]: batches }, index) => {
      if (batches.length === 0) return;
      if (index !== this.#round) {
        this.#pass.end();
        this.#beginRound(index);
      }
      const pass = this.#pass;
      const bound = this.#cached(batches, () =>
        batches.map(({ entry, batch }) => {
          const { materials, mesh } = models.get(entry.crowd.model);
          const bindings = { ...this.#options.bindings, ...materials.batches[batch.index] };
          return { ...pipelines.bind(specialise(batch.features, entry.crowd), bindings), mesh };
        }),
      );
      bound.forEach(({ pipeline, group, mesh }, place) => {
        if (pipeline !== bound[place - 1]?.pipeline) pass.setPipeline(pipeline);
        if (mesh !== bound[place - 1]?.mesh) mesh.bind(pass);
        pass.setBindGroup(0, group);
        for (const { buffer, offset, paletteOffset } of batches[place].draws) {
          pass.setVertexBuffer(1, list, paletteOffset);
          pass.drawIndexedIndirect(buffer, offset);
          engine.traffic.drawCalls++;
        }
      });
    });
  }

  bakeImpostors(): void {
    if (!this.#options.thinning) this.#context.atlas?.fill(this.#frame, false, this.#options.timer);
  }

  drawImpostors(program: Program, features: number): void {
    const { engine, atlas, programs } = this.#context;
    const draw = engine.impostorDraw;
    if (!atlas || !draw) return;
    const pass = this.#pass;
    const pipelines = programs.get(program) as Pipelines;
    usePipeline(pass, pipelines.bind(features, { ...this.#options.bindings, ...atlas.bindings }));
    pass.setIndexBuffer(atlas.quadIndices, 'uint32');
    pass.setVertexBuffer(0, draw.buffer, draw.runOffset);
    pass.drawIndexedIndirect(draw.buffer, 0);
    engine.traffic.drawCalls++;
  }

  drawScreen(program: Program, features: number): void {
    const pipelines = this.#context.programs.get(program);
    if (!pipelines) return;
    usePipeline(this.#pass, pipelines.bind(features, this.#options.bindings));
    this.#pass.draw(3);
    this.#context.engine.traffic.drawCalls++;
  }

  compositeSmallMembers(): void {
    this.#raster?.composite(this.#pass, this.#frame.lightFeatures, this.#options.bindings);
  }

  end(): void {
    this.#pass.end();
    this.#context.engine.device.queue.submit([this.#commands.finish()]);
  }
}
