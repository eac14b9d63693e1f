import composite from '../../../../shaders/render/webgpu/composite.wgsl?full&webgpu';
import raster from '../../../../shaders/render/webgpu/raster.wgsl?webgpu';
import { Feature } from '../../../engine/pack/features.ts';
import { bindsItsModel, clusterKind, isClustered } from '../../../engine/pack/mesh/cluster-kinds.ts';
import type { Batch, PackedModel } from '../../../engine/pack/packed-model.ts';
import {
  type Destroyable,
  type Dimensions,
  EXACT,
  Resizable,
  type Shortfall,
} from '../../../engine/resizable.ts';
import type { Round } from '../../../engine/webgpu/draw-list.ts';
import type { Dispatch } from '../../../engine/webgpu/kernels.ts';
import { type Bindings, bindGroup, Resources } from '../../../engine/webgpu/resources.ts';
import type { DetailStarts } from '../../../engine/webgpu/tables.ts';
import { memoize } from '../../../rig/memoize.ts';
import { type Editions, editionFor } from '../../editions.ts';
import { rasterFeatures } from '../../lights.ts';
import { Pipelines, usePipeline } from '../pipelines.ts';
import type { Targets } from '../targets.ts';
import { Variants } from '../variants.ts';

/** Four words a pixel. */
const PIXEL_BYTES = 16;
/** As in shaders/render/webgpu/samples.wgsl. */
const TILE = 32;

/** One subgroup. WebGPU has a device that cannot tell its size report 128, and older browsers report nothing. */
const workgroupSize = ({ adapterInfo }: GPUDevice): number => adapterInfo.subgroupMaxSize ?? 128;

/**
 * Each workgroup takes members until none are left. Starting one means clearing its memory, which a narrow one does
 * slowly, and a device with narrow subgroups runs few at once. So the narrower they are, the fewer there are.
 */
const mostWorkgroups = (device: GPUDevice): number => Math.min(2 * workgroupSize(device) ** 2, 4096);

/** What it draws into, as shaders/render/webgpu/samples.wgsl describes. */
type SampleBuffers = Readonly<Record<'samples' | 'tiles', GPUBuffer>>;

/** The rasteriser for small members: shaders/render/webgpu/raster.wgsl. */
export class ComputeRaster {
  readonly variants: Variants<GPUComputePipelineDescriptor, GPUComputePipeline>;
  readonly #device: GPUDevice;
  readonly #buffers: Resizable<Dimensions, Destroyable & { bindings: SampleBuffers }>;
  readonly #composites: Pipelines;
  readonly #editions: Editions<WgslShader>;
  /** `Selection` in shaders/render/webgpu/raster.wgsl, by its words. */
  readonly #selections = new Map<string, GPUBuffer>();
  readonly #selectionOwner: Resources;
  #selectionsFor: DetailStarts | undefined;

  static async create(
    device: GPUDevice,
    targets: Targets,
    editions: Editions<WgslShader>,
  ): Promise<ComputeRaster> {
    const composites = new Pipelines(
      device,
      targets,
      { target: 'picture', geometry: 'generated' },
      composite,
    );
    await composites.variants.prepare(0);
    return new ComputeRaster(device, composites, editions);
  }

  private constructor(device: GPUDevice, composites: Pipelines, editions: Editions<WgslShader>) {
    const moduleOf = memoize((shader: WgslShader) => device.createShaderModule(shader));
    this.variants = new Variants(
      (features): GPUComputePipelineDescriptor => ({
        label: `rasterise with features ${features}`,
        layout: 'auto',
        compute: {
          module: moduleOf(editionFor(raster, features, editions)),
          constants: { features, THREADS: workgroupSize(device) },
        },
      }),
      (descriptor) => device.createComputePipeline(descriptor),
      (descriptor) => device.createComputePipelineAsync(descriptor),
    );
    this.#device = device;
    this.#composites = composites;
    this.#editions = editions;
    this.#selectionOwner = new Resources(device, 'compute rasteriser');
    this.#buffers = new Resizable(EXACT, ([width, height]) => {
      const resources = new Resources(device, 'compute rasteriser');
      const tileBytes = 4 * Math.ceil(width / TILE) * Math.ceil(height / TILE);
      const bindings = {
        samples: resources.buffer('samples', GPUBufferUsage.STORAGE, width * height * PIXEL_BYTES),
        tiles: resources.buffer('tiles', GPUBufferUsage.STORAGE, tileBytes),
      };
      return { bindings, destroy: () => resources.destroy() };
    });
  }

  /** Whether a shader may see the samples of so large a frame. */
  #canDraw([width, height]: Dimensions): boolean {
    return width * height * PIXEL_BYTES <= this.#device.limits.maxStorageBufferBindingSize;
  }

  shortfall(size: Dimensions): Shortfall | undefined {
    return this.#canDraw(size) ? this.#buffers.shortfall(size) : undefined;
  }

  /** Nothing for a frame that it cannot draw. The `bindings` of the calls below must include these. */
  buffersFor(size: Dimensions): SampleBuffers | undefined {
    return this.#canDraw(size) ? this.#buffers.take(size).bindings : undefined;
  }

  /** Frees the buffers until they are next asked for. */
  release(): void {
    this.#buffers.destroy();
  }

  clear(encoder: GPUCommandEncoder, bindings: Bindings): void {
    encoder.clearBuffer((bindings as SampleBuffers).tiles);
  }

  /** A dispatch for each set of features, whichever models have it, and for each batch that binds its model. */
  dispatches(
    { chunks }: Round,
    lights: number,
    detailStarts: DetailStarts,
    bindingsOf: (model: PackedModel, batch: Batch) => Bindings,
  ): Dispatch[] {
    if (detailStarts !== this.#selectionsFor) {
      this.#selectionOwner.destroy();
      this.#selections.clear();
      this.#selectionsFor = detailStarts;
    }
    const most = mostWorkgroups(this.#device);
    const workgroups = Math.min(
      most,
      chunks.reduce((sum, { count }) => sum + count, 0),
    );
    const varied = chunks.some(({ entry }) => entry.crowd.appearance) ? Feature.VARIED : 0;
    const dispatches = new Map<string, Dispatch>();
    for (const { entry } of chunks) {
      const { model } = entry.crowd;
      if (entry.detail.levels.every((level) => level.smallScale === 0)) continue;
      for (const batch of model.batches.filter(isClustered)) {
        const words = Uint32Array.of(
          clusterKind(batch),
          bindsItsModel(batch) ? (detailStarts.get(model) ?? 0) : 0,
        );
        const key = words.join();
        if (dispatches.has(key)) continue;
        const selection =
          this.#selections.get(key) ??
          this.#selectionOwner.buffer('selection', GPUBufferUsage.UNIFORM, words);
        this.#selections.set(key, selection);
        const features = rasterFeatures(batch.features | varied, lights);
        const pipeline = this.variants.get(features);
        const shader = editionFor(raster, features, this.#editions);
        const group = bindGroup(this.#device, pipeline, shader, { ...bindingsOf(model, batch), selection });
        dispatches.set(key, { pipeline, group, workgroups });
      }
    }
    return [...dispatches.values()];
  }

  /** Merges the tiles that were drawn on into the picture. `lights` are the frame's features. */
  composite(pass: GPURenderPassEncoder, lights: number, bindings: Bindings): void {
    usePipeline(pass, this.#composites.bind(lights & Feature.FOG, bindings));
    pass.draw((6 * (bindings as SampleBuffers).tiles.size) / 4);
  }
}
