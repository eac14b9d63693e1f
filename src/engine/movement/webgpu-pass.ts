import shader from '../../../shaders/engine/webgpu/resolve.wgsl?webgpu';
import { FRAME_BYTES } from '../frame-data.ts';
import { byCapacity, type Destroyable, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { createKernel, type Kernel } from '../webgpu/kernels.ts';
import { ResolvePass } from './resolve-pass.ts';

/** What the pass needs of its engine. */
interface Engine {
  readonly device: GPUDevice;
  write(buffer: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>): void;
  swapPoseKernel(kernel: Kernel): Kernel;
}

type Members = Destroyable & { readonly members: GPUBuffer };

/** Resolves with one dispatch, which it submits at once. */
export class WebGpuResolvePass extends ResolvePass<GPUBuffer, Members> {
  protected readonly array: Resizable<number, GPUBuffer>;
  readonly #engine: Engine;
  readonly #kernel: Kernel;
  readonly #frame: GPUBuffer;
  readonly #poseKernels: { plain?: Kernel; layered?: Kernel } = {};

  /** `bytesLimit` is the most that a shader may see of one buffer. */
  static async create(engine: Engine, bytesLimit: number): Promise<WebGpuResolvePass> {
    return new WebGpuResolvePass(engine, await createKernel(engine.device, shader), bytesLimit);
  }

  private constructor(engine: Engine, kernel: Kernel, bytesLimit: number) {
    super();
    const { device } = engine;
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    this.#engine = engine;
    this.#kernel = kernel;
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

  protected run(storage: GPUBuffer, { members }: Members, entries: readonly CrowdEntry[]): void {
    const { device } = this.#engine;
    const largest = entries.reduce((most, { count }) => Math.max(most, count), 0);
    const { pipeline, group, workgroups } = this.#kernel(largest, {
      frame: this.#frame,
      members: storage,
      resolved: members,
    });
    this.#engine.write(this.#frame, 0, this.view.floats);
    const encoder = device.createCommandEncoder({ label: shader.label });
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(workgroups as number, entries.length);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  override destroy(): void {
    super.destroy();
    this.#frame.destroy();
  }
}
