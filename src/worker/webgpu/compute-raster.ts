import composite from '../../../shaders/webgpu/composite.wgsl?webgpu';
import raster from '../../../shaders/webgpu/raster.wgsl?webgpu';
import type { Frame } from '../backend.ts';
import type { Dispatch } from './kernels.ts';
import { type Bindings, bindGroup, Resources } from './resources.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';
import { Variants } from './variants.ts';

/** Four words a pixel. */
const PIXEL_BYTES = 16;
/** Each workgroup takes members until there are none left. Starting one costs about as much as a member. */
const MEMBERS_A_WORKGROUP = 32;
const FEWEST_WORKGROUPS = 16;
const MOST_WORKGROUPS = 4096;

/** The rasteriser for small members: shaders/webgpu/raster.wgsl, and the buffer that it draws into. */
export class ComputeRaster {
  readonly variants: Variants<GPUComputePipelineDescriptor, GPUComputePipeline>;
  readonly #resources: Resources;
  readonly #composite: GPURenderPipeline;
  #samples: GPUBuffer | undefined;

  static async create(device: GPUDevice, { format, sampleCount }: Target): Promise<ComputeRaster> {
    const module = device.createShaderModule(composite);
    const pipeline = await device.createRenderPipelineAsync({
      label: composite.label,
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format }] },
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'less-equal', depthWriteEnabled: true },
      multisample: { count: sampleCount },
    });
    return new ComputeRaster(device, pipeline);
  }

  private constructor(device: GPUDevice, compositePipeline: GPURenderPipeline) {
    const module = device.createShaderModule(raster);
    const THREADS = Math.min(2 * (device.adapterInfo.subgroupMinSize || 32), 64);
    this.variants = new Variants(
      (features): GPUComputePipelineDescriptor => ({
        label: `rasterise with features ${features}`,
        layout: 'auto',
        compute: { module, constants: { features, THREADS } },
      }),
      (descriptor) => device.createComputePipeline(descriptor),
      (descriptor) => device.createComputePipelineAsync(descriptor),
    );
    this.#resources = new Resources(device, 'compute rasteriser');
    this.#composite = compositePipeline;
  }

  /** The buffer for a frame of this size, if a shader may see one so large. */
  samplesFor({ width, height }: Frame): GPUBuffer | undefined {
    const size = width * height * PIXEL_BYTES;
    if (size > this.#resources.device.limits.maxStorageBufferBindingSize) return undefined;
    if (this.#samples?.size !== size) {
      this.release();
      this.#samples = this.#resources.buffer('samples', GPUBufferUsage.STORAGE, size);
    }
    return this.#samples;
  }

  /** Frees the buffer until it is next asked for. */
  release(): void {
    this.#resources.destroy();
    this.#samples = undefined;
  }

  dispatch(features: number, members: number, bindings: Bindings): Dispatch {
    const pipeline = this.variants.get(features);
    const group = bindGroup(this.#resources.device, pipeline, raster, bindings);
    const workgroups = Math.min(
      Math.max(Math.ceil(members / MEMBERS_A_WORKGROUP), FEWEST_WORKGROUPS),
      MOST_WORKGROUPS,
    );
    return { name: 'rasterise', pipeline, group, workgroups };
  }

  composite(encoder: GPURenderBundleEncoder, bindings: Bindings): void {
    encoder.setPipeline(this.#composite);
    encoder.setBindGroup(0, bindGroup(this.#resources.device, this.#composite, composite, bindings));
    encoder.draw(3);
  }
}
