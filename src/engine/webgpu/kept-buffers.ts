import { Resources } from './resources.ts';

/** Gives a storage buffer of at least that size, which may hold what its last user left there. */
export type Claim = (name: string, bytes: number) => GPUBuffer;

/** The buffers that grow with the crowds. They outlast a roster, since new memory must be cleared, and filled again. */
export class KeptBuffers {
  readonly #device: GPUDevice;
  readonly #buffers = new Map<string, GPUBuffer>();
  #unclaimed = new Set<string>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  readonly claim: Claim = (name, bytes) => {
    // Sizes go in 16 steps an octave, so that most small changes keep them.
    const step = Math.max(4, 2 ** (27 - Math.clz32(bytes)));
    const size = Math.ceil(bytes / step) * step;
    let buffer = this.#buffers.get(name);
    if (buffer?.size !== size) {
      buffer?.destroy();
      buffer = new Resources(this.#device, 'stage').buffer(name, GPUBufferUsage.STORAGE, size);
      this.#buffers.set(name, buffer);
    }
    this.#unclaimed.delete(name);
    return buffer;
  };

  /** Those that are not claimed again before `sweep` are then destroyed. */
  release(): void {
    this.#unclaimed = new Set(this.#buffers.keys());
  }

  sweep(): void {
    for (const name of this.#unclaimed) {
      this.#buffers.get(name)?.destroy();
      this.#buffers.delete(name);
    }
    this.#unclaimed.clear();
  }
}
