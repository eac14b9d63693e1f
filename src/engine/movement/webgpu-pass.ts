import shader from '../../../shaders/engine/webgpu/resolve.wgsl?webgpu';
import { memoize } from '../../rig/memoize.ts';
import { FRAME_BYTES } from '../frame-data.ts';
import { byCapacity, type Destroyable, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { createKernel, type Kernel, WORKGROUP_SIZE } from '../webgpu/kernels.ts';
import { bindGroup } from '../webgpu/resources.ts';
import { ResolvePass } from './resolve-pass.ts';

/** What the pass needs of its engine. */
interface Engine {
  readonly device: GPUDevice;
  write(buffer: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>): void;
  swapPoseKernel(kernel: Kernel): Kernel;
}

type Members = Destroyable & { readonly members: GPUBuffer };

/** Resolves in a compute pass, which it submits at once. */
export class WebGpuResolvePass extends ResolvePass<GPUBuffer, Members> {
  protected readonly array: Resizable<number, GPUBuffer>;
  readonly #engine: Engine;
  readonly #pipelineOf: (variant: number) => GPUComputePipeline;
  readonly #frame: GPUBuffer;
  readonly #poseKernels: { plain?: Kernel; layered?: Kernel } = {};

  /** `bytesLimit` is the most that a shader may see of one buffer. */
  constructor(engine: Engine, bytesLimit: number) {
    super();
    const { device } = engine;
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    this.#engine = engine;
    const module = device.createShaderModule(shader);
    this.#pipelineOf = memoize((features: number) =>
      device.createComputePipeline({
        label: `${shader.label} with features ${features}`,
        layout: 'auto',
        compute: { module, constants: { features } },
      }),
    );
    this.#frame = device.createBuffer({
      label: 'movement time',
      size: FRAME_BYTES,
      usage: UNIFORM | COPY_DST,
    });
    this.array = new Resizable(byCapacity(256, Math.floor(bytesLimit / 16)), (rows) =>
      device.createBuffer({ label: 'movement', size: 16 * rows, usage: STORAGE | COPY_DST }),
    );
  }

  protected async loadLayers(): Promise<void> {
    this.#poseKernels.layered ??= await createKernel(
      this.#engine.device,
      (await import('../../../shaders/engine/webgpu/pose.wgsl?layered&webgpu')).default,
    );
  }

  protected poseLayers(movements: GPUBuffer | undefined): void {
    const { plain, layered } = this.#poseKernels;
    const kernel: Kernel | undefined =
      movements && layered ? (threads, bindings) => layered(threads, { ...bindings, movements }) : plain;
    const old = kernel && this.#engine.swapPoseKernel(kernel);
    this.#poseKernels.plain ??= old;
  }

  protected write(storage: GPUBuffer, row: number, words: Uint32Array<ArrayBuffer>): void {
    this.#engine.write(storage, 16 * row, words);
  }

  protected run(
    storage: GPUBuffer,
    { members }: Members,
    entries: readonly CrowdEntry[],
    _: number,
    variants: readonly number[],
  ): void {
    const { device } = this.#engine;
    const largest = entries.reduce((most, { count }) => Math.max(most, count), 0);
    const bindings = { frame: this.#frame, members: storage, resolved: members };
    this.#engine.write(this.#frame, 0, this.view.floats);
    const encoder = device.createCommandEncoder({ label: shader.label });
    const pass = encoder.beginComputePass();
    for (const pipeline of variants.map(this.#pipelineOf)) {
      pass.setPipeline(pipeline);
      pass.setBindGroup(0, bindGroup(device, pipeline, shader, bindings));
      pass.dispatchWorkgroups(Math.ceil(largest / WORKGROUP_SIZE), entries.length);
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  override destroy(): void {
    super.destroy();
    this.#frame.destroy();
  }
}
