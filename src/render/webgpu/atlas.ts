import tileStructs from '../../../shaders/engine/impostors/tiles.wgsl?layout';
import { COLUMN_WIDTH } from '../../engine/impostors/atlas-space.ts';
import type { BakeJob } from '../../engine/impostors/bake-job.ts';
import { QUAD_INDICES } from '../../engine/impostors/quads.ts';
import { SAMPLES_SIDE } from '../../engine/impostors/sheets/sheet-layout.ts';
import type { PassTimer } from '../../engine/webgpu/pass-timer.ts';
import { type Bindings, Resources } from '../../engine/webgpu/resources.ts';
import {
  type AtlasFormat,
  atlasFeatures,
  BAKE_PROGRAM,
  bakeFeatures,
  FILTER_PROGRAM,
  ImpostorAtlas,
  layersOf,
} from '../impostors/atlas.ts';
import type { DrawContext } from './draw-context.ts';
import { layerFormats, type Pipelines, usePipeline } from './pipelines.ts';
import { DEPTH_FORMAT } from './targets.ts';

type Layers = Record<string, GPUTextureView>;

const attachments = (layers: Layers, loadOp: GPULoadOp): GPURenderPassColorAttachment[] =>
  Object.values(layers).map((view) => ({ view, loadOp, storeOp: 'store' }));

export class WebGpuAtlas extends ImpostorAtlas<PassTimer> {
  /** What a draw of impostors binds. */
  readonly bindings: Bindings;
  readonly quadIndices: GPUBuffer;
  readonly #context: DrawContext;
  readonly #resources: Resources;
  readonly #layers: Layers;
  readonly #samples: Layers;
  readonly #depth: GPUTextureView;
  readonly #tiles: GPUBuffer;
  /** The `run` of a job's draws. */
  readonly #run: GPUBuffer;

  constructor(context: DrawContext, shape: AtlasFormat) {
    super(context.engine, shape);
    const { device } = context.engine;
    const { RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
    const resources = new Resources(device, 'impostors');
    const create = (name: string, format: GPUTextureFormat, size: number[]): GPUTextureView =>
      resources.texture(name, { size, format, usage: RENDER_ATTACHMENT | TEXTURE_BINDING }).createView();
    const layers = (size: number[]): Layers =>
      Object.fromEntries(
        Object.keys(layersOf(shape)).map((name, index) => [
          name,
          create(name, layerFormats(atlasFeatures(shape))[index], size),
        ]),
      );
    this.#context = context;
    this.#resources = resources;
    this.#layers = layers([shape.columns * COLUMN_WIDTH, shape.height]);
    this.#samples = layers([SAMPLES_SIDE, SAMPLES_SIDE]);
    this.#depth = create('depth', DEPTH_FORMAT, [SAMPLES_SIDE, SAMPLES_SIDE]);
    this.#tiles = resources.buffer('tiles', GPUBufferUsage.UNIFORM, 4 * tileStructs.Tiles.words);
    this.#run = resources.buffer('run', GPUBufferUsage.VERTEX, 8);
    this.quadIndices = resources.buffer('quads', GPUBufferUsage.INDEX, QUAD_INDICES);
    const atlasSampler = device.createSampler({
      label: 'impostors',
      minFilter: 'linear',
      magFilter: 'linear',
    });
    this.bindings = { ...this.#layers, atlasSampler };
  }

  protected bake(job: BakeJob, timer?: PassTimer): void {
    const { engine, models, programs } = this.#context;
    const { model } = job.entry.crowd;
    const { materials, mesh } = models.get(model);
    const commands = engine.device.createCommandEncoder({ label: 'bake impostors' });
    engine.write(this.#tiles, 0, job.tiles);
    engine.write(this.#run, 0, Uint32Array.of(0, model.motion.stride));
    engine.poseStills(commands, job, timer);

    const draw = commands.beginRenderPass({
      colorAttachments: attachments(this.#samples, 'clear'),
      depthStencilAttachment: {
        view: this.#depth,
        depthLoadOp: 'clear',
        depthClearValue: 1,
        depthStoreOp: 'discard',
      },
      timestampWrites: timer?.writes('bake'),
    });
    mesh.bind(draw);
    draw.setVertexBuffer(1, this.#run);
    for (const { features, index } of model.batches) {
      const [firstIndex, indexCount] = job.level.ranges[index];
      const bindings = { ...engine.bindings, ...materials.batches[index] };
      usePipeline(
        draw,
        (programs.get(BAKE_PROGRAM) as Pipelines).bind(bakeFeatures(features, this.shape), bindings),
      );
      draw.drawIndexed(indexCount, job.count, firstIndex);
    }
    draw.end();

    const filter = commands.beginRenderPass({
      colorAttachments: attachments(this.#layers, 'load'),
      timestampWrites: timer?.writes('bake'),
    });
    const bindings = { ...this.bindings, ...this.#samples, tiles: this.#tiles };
    usePipeline(
      filter,
      (programs.get(FILTER_PROGRAM) as Pipelines).bind(atlasFeatures(this.shape), bindings),
    );
    filter.setIndexBuffer(this.quadIndices, 'uint32');
    filter.drawIndexed(6 * job.count);
    filter.end();
    engine.device.queue.submit([commands.finish()]);
    engine.traffic.drawCalls += model.batches.length + 1;
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
