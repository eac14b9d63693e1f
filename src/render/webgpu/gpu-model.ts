import type { Detail, PackedModel } from '../../engine/pack/packed-model.ts';
import { type Bindings, Resources } from '../../engine/webgpu/resources.ts';
import { uploadSlots } from '../slot-textures.ts';
import type { Pictures } from './pictures.ts';

/** A model's mesh, pictures and materials on the GPU. Its motion and clusters are with the roster's. */
export class GpuModel {
  /** What each batch binds. */
  readonly batches: readonly Bindings[];
  readonly #resources: Resources;
  readonly #meshResources: Resources;
  #mesh: { readonly detail: Detail; readonly vertices: GPUBuffer; readonly indices: GPUBuffer } | undefined;

  constructor(device: GPUDevice, model: PackedModel, pictures: Pictures) {
    const resources = new Resources(device, model.name);
    this.#resources = resources;
    this.#meshResources = new Resources(device, model.name);
    this.#meshOf(model.detail);
    const morphs = resources.buffer('morphs', GPUBufferUsage.STORAGE, model.morphs);
    const slots = uploadSlots(model, (picture, isColor) => pictures.upload(picture, isColor, resources));
    this.batches = model.batches.map(({ material, index }) => ({
      morphs,
      material: resources.buffer('material', GPUBufferUsage.UNIFORM, new Float32Array(material)),
      ...Object.fromEntries(
        slots[index].flatMap(({ pictureName, samplerName, texture, uploaded }) => [
          [pictureName, uploaded ?? pictures.blank],
          [samplerName, pictures.sampler(texture)],
        ]),
      ),
    }));
  }

  #meshOf(detail: Detail): Record<'vertices' | 'indices', GPUBuffer> {
    if (this.#mesh?.detail !== detail) {
      this.#meshResources.destroy();
      const vertices = this.#meshResources.buffer('vertices', GPUBufferUsage.VERTEX, detail.vertices);
      this.#mesh = {
        detail,
        vertices,
        indices: this.#meshResources.buffer('indices', GPUBufferUsage.INDEX, detail.indices),
      };
    }
    return this.#mesh;
  }

  bind(encoder: GPURenderBundleEncoder, detail: Detail): void {
    const { vertices, indices } = this.#meshOf(detail);
    encoder.setVertexBuffer(0, vertices);
    encoder.setIndexBuffer(indices, 'uint32');
  }

  destroy(): void {
    this.#resources.destroy();
    this.#meshResources.destroy();
  }
}
