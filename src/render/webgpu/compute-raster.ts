import composite from '../../../shaders/render/webgpu/composite.wgsl?webgpu';
import raster from '../../../shaders/render/webgpu/raster.wgsl?webgpu';
import { Feature } from '../../engine/pack/features.ts';
import type { Dispatch } from '../../engine/webgpu/kernels.ts';
import { type Bindings, bindGroup, Resources, usePipeline } from '../../engine/webgpu/resources.ts';
import { type RenderVariants, renderVariants, Variants } from '../../engine/webgpu/variants.ts';
import type { Frame } from '../backend.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';

/** Four words a pixel. */
const PIXEL_BYTES = 16;
/** As in shaders/render/webgpu/samples.wgsl. */
const TILE = 32;
/** Each workgroup takes members until none are left. A CPU runs few at once, and starting one costs it a member's time. */
const MOST_WORKGROUPS = { gpu: 4096, software: 32 };

/** One subgroup. WebGPU has a device that cannot tell its size report 128, and older browsers report nothing. */
const workgroupSize = ({ adapterInfo }: GPUDevice): number => adapterInfo.subgroupMaxSize ?? 128;

/** What it draws into, as shaders/render/webgpu/samples.wgsl describes. `tiles` is to be cleared before each frame. */
export type Sheet = Readonly<Record<'samples' | 'tiles', GPUBuffer>>;

/** The rasteriser for small members: shaders/render/webgpu/raster.wgsl. */
export class ComputeRaster {
  readonly variants: Variants<GPUComputePipelineDescriptor, GPUComputePipeline>;
  readonly #resources: Resources;
  readonly #composites: RenderVariants;
  #sheet: Sheet | undefined;

  static async create(device: GPUDevice, { format, sampleCount }: Target): Promise<ComputeRaster> {
    const module = device.createShaderModule(composite);
    const composites = renderVariants(device, (features) => ({
      label: `composite with features ${features}`,
      layout: 'auto',
      vertex: { module },
      fragment: { module, constants: { features }, targets: [{ format }] },
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'less-equal', depthWriteEnabled: true },
      multisample: { count: sampleCount },
    }));
    await composites.prepare(0);
    return new ComputeRaster(device, composites);
  }

  private constructor(device: GPUDevice, composites: RenderVariants) {
    const module = device.createShaderModule(raster);
    this.variants = new Variants(
      (features): GPUComputePipelineDescriptor => ({
        label: `rasterise with features ${features}`,
        layout: 'auto',
        compute: { module, constants: { features, THREADS: workgroupSize(device) } },
      }),
      (descriptor) => device.createComputePipeline(descriptor),
      (descriptor) => device.createComputePipelineAsync(descriptor),
    );
    this.#resources = new Resources(device, 'compute rasteriser');
    this.#composites = composites;
  }

  /** The buffers for a frame of this size, if a shader may see one so large. */
  sheetFor({ width, height }: Frame): Sheet | undefined {
    const size = width * height * PIXEL_BYTES;
    if (size > this.#resources.device.limits.maxStorageBufferBindingSize) return undefined;
    const tileBytes = 4 * Math.ceil(width / TILE) * Math.ceil(height / TILE);
    if (this.#sheet?.samples.size !== size || this.#sheet.tiles.size !== tileBytes) {
      this.release();
      this.#sheet = {
        samples: this.#resources.buffer('samples', GPUBufferUsage.STORAGE, size),
        tiles: this.#resources.buffer('tiles', GPUBufferUsage.STORAGE, tileBytes),
      };
    }
    return this.#sheet;
  }

  /** Frees the buffers until they are next asked for. */
  release(): void {
    this.#resources.destroy();
    this.#sheet = undefined;
  }

  dispatch(features: number, members: number, bindings: Bindings): Dispatch {
    const pipeline = this.variants.get(features);
    const group = bindGroup(this.#resources.device, pipeline, raster, bindings);
    const most = MOST_WORKGROUPS[this.#resources.device.adapterInfo.isFallbackAdapter ? 'software' : 'gpu'];
    return { name: 'rasterise', pipeline, group, workgroups: Math.min(members, most) };
  }

  /** `lights` are the roster's features. */
  composite(encoder: GPURenderBundleEncoder, lights: number, bindings: Bindings): void {
    usePipeline(
      this.#resources.device,
      encoder,
      this.#composites.get(lights & Feature.FOG),
      composite,
      bindings,
    );
    encoder.draw((6 * (this.#sheet as Sheet).tiles.size) / 4);
  }
}
