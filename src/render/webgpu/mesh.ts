import { RUN_LOCATION, VERTEX, VERTEX_BYTES } from '../../engine/pack/mesh/vertex-layout.ts';
import type { Detail } from '../../engine/pack/packed-model.ts';
import { Resources } from '../../engine/webgpu/resources.ts';

export const VERTEX_BUFFERS: GPUVertexBufferLayout[] = [
  {
    arrayStride: VERTEX_BYTES,
    attributes: Object.values(VERTEX).map((attribute, shaderLocation) => ({ ...attribute, shaderLocation })),
  },
  // A stride of 0 gives every instance the same value. It does what `firstInstance` would, which is optional.
  {
    arrayStride: 0,
    stepMode: 'instance',
    attributes: [{ shaderLocation: RUN_LOCATION, offset: 0, format: 'uint32x2' }],
  },
];

/** The vertices and indices of all a model's levels. */
export class Mesh {
  readonly #resources: Resources;
  readonly #vertices: GPUBuffer;
  readonly #indices: GPUBuffer;

  constructor(device: GPUDevice, { vertices, indices }: Detail, name: string) {
    this.#resources = new Resources(device, name);
    this.#vertices = this.#resources.buffer('vertices', GPUBufferUsage.VERTEX, vertices);
    this.#indices = this.#resources.buffer('indices', GPUBufferUsage.INDEX, indices);
  }

  bind(pass: GPURenderPassEncoder): void {
    pass.setVertexBuffer(0, this.#vertices);
    pass.setIndexBuffer(this.#indices, 'uint32');
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
