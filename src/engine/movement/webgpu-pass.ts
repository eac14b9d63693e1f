import shader from '../../../shaders/engine/webgpu/resolve.wgsl?webgpu';
import { FRAME_BYTES } from '../frame-data.ts';
import { byCapacity, type Destroyable, Resizable } from '../resizable.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { bindGroup } from '../webgpu/resources.ts';
import { ResolvePass } from './resolve-pass.ts';

const WORKGROUP_SIZE = 64;

/** What the pass needs of its engine. */
interface Engine {
  readonly device: GPUDevice;
  write(buffer: GPUBuffer, offset: number, data: ArrayBufferView<ArrayBuffer>): void;
}

type Members = Destroyable & { readonly members: GPUBuffer };

/** Resolves with one dispatch, which it submits at once. */
export class WebGpuResolvePass extends ResolvePass<GPUBuffer, Members> {
  protected readonly array: Resizable<number, GPUBuffer>;
  readonly #engine: Engine;
  readonly #pipeline: GPUComputePipeline;
  readonly #frame: GPUBuffer;
  #bound:
    | { readonly storage: GPUBuffer; readonly members: GPUBuffer; readonly group: GPUBindGroup }
    | undefined;

  /** `bytesLimit` is the most that a shader may see of one buffer. */
  static async create(engine: Engine, bytesLimit: number): Promise<WebGpuResolvePass> {
    const { device } = engine;
    const compute = { module: device.createShaderModule(shader) };
    const pipeline = await device.createComputePipelineAsync({
      label: shader.label,
      layout: 'auto',
      compute,
    });
    return new WebGpuResolvePass(engine, pipeline, bytesLimit);
  }

  private constructor(engine: Engine, pipeline: GPUComputePipeline, bytesLimit: number) {
    super();
    const { device } = engine;
    const { STORAGE, UNIFORM, COPY_DST } = GPUBufferUsage;
    this.#engine = engine;
    this.#pipeline = pipeline;
    this.#frame = device.createBuffer({
      label: 'movement time',
      size: FRAME_BYTES,
      usage: UNIFORM | COPY_DST,
    });
    this.array = new Resizable(byCapacity(256, Math.floor(bytesLimit / 16)), (rows) =>
      device.createBuffer({ label: 'movement', size: 16 * rows, usage: STORAGE | COPY_DST }),
    );
  }

  protected write(storage: GPUBuffer, row: number, words: Uint32Array<ArrayBuffer>): void {
    this.#engine.write(storage, 16 * row, words);
  }

  protected run(storage: GPUBuffer, { members }: Members, entries: readonly CrowdEntry[]): void {
    const { device } = this.#engine;
    if (this.#bound?.storage !== storage || this.#bound.members !== members) {
      const bindings = { frame: this.#frame, members: storage, resolved: members };
      this.#bound = { storage, members, group: bindGroup(device, this.#pipeline, shader, bindings) };
    }
    this.#engine.write(this.#frame, 0, this.view.floats);
    const largest = entries.reduce((most, { count }) => Math.max(most, count), 0);
    const encoder = device.createCommandEncoder({ label: shader.label });
    const pass = encoder.beginComputePass();
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, this.#bound.group);
    pass.dispatchWorkgroups(Math.ceil(largest / WORKGROUP_SIZE), entries.length);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  override destroy(): void {
    super.destroy();
    this.#frame.destroy();
  }
}
