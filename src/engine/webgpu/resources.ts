import { polled } from './poll-device.ts';

/** Resources by their names in the WGSL. Those that a shader does not use are ignored. */
export type Bindings = Readonly<Record<string, GPUBuffer | GPUBindingResource>>;

/** Makes GPU objects for one owner, and destroys them together. */
export class Resources {
  readonly device: GPUDevice;
  readonly #label: string;
  readonly #owned: (GPUBuffer | GPUTexture)[] = [];

  constructor(device: GPUDevice, label: string) {
    this.device = device;
    this.#label = label;
  }

  /** `contents` is a size in bytes, or the data to start with. */
  buffer(
    name: string,
    usage: GPUBufferUsageFlags,
    contents: number | Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>,
  ): GPUBuffer {
    const size = typeof contents === 'number' ? contents : contents.byteLength;
    const buffer = this.device.createBuffer({
      label: `${this.#label} ${name}`,
      size,
      usage: usage | GPUBufferUsage.COPY_DST,
    });
    if (typeof contents !== 'number') this.device.queue.writeBuffer(buffer, 0, contents);
    this.#owned.push(buffer);
    return buffer;
  }

  texture(name: string, descriptor: GPUTextureDescriptor): GPUTexture {
    const texture = this.device.createTexture({ ...descriptor, label: `${this.#label} ${name}` });
    this.#owned.push(texture);
    return texture;
  }

  destroy(): void {
    for (const object of this.#owned.splice(0)) object.destroy();
  }
}

/** @internal A shader's type is known only to the build. */
export function bindGroup(
  device: GPUDevice,
  pipeline: GPUPipelineBase,
  shader: LinkedShader,
  bindings: Bindings,
): GPUBindGroup {
  const entries = Object.entries(shader.bindings).map(([name, binding]) => {
    const resource = bindings[name];
    return { binding, resource: resource instanceof GPUBuffer ? { buffer: resource } : resource };
  });
  return device.createBindGroup({ label: shader.label, layout: pipeline.getBindGroupLayout(0), entries });
}

/** Copies out a buffer as the work submitted so far leaves it. */
export async function readBuffer(
  device: GPUDevice,
  source: GPUBuffer,
  size = source.size,
): Promise<ArrayBuffer> {
  const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
  const copy = device.createBuffer({ label: `copy of ${source.label}`, size, usage });
  const encoder = device.createCommandEncoder({ label: copy.label });
  encoder.copyBufferToBuffer(source, 0, copy, 0, size);
  device.queue.submit([encoder.finish()]);
  try {
    await polled(device, copy.mapAsync(GPUMapMode.READ));
    return copy.getMappedRange().slice(0);
  } finally {
    copy.destroy();
  }
}
