import type { BatchTexture, Detail, PackedModel } from '../pack/packed-model.ts';
import type { Pictures } from './pictures.ts';
import { type Bindings, Resources } from './resources.ts';

/** A model's mesh, pictures and materials on the GPU. Its motion and clusters are with the roster's. */
export class GpuModel {
  /** What each batch binds. */
  readonly batches: readonly Bindings[];
  readonly #resources: Resources;
  readonly #vertices: GPUBuffer;
  #indices: { readonly detail: Detail; readonly buffer: GPUBuffer } | undefined;

  constructor(device: GPUDevice, model: PackedModel, pictures: Pictures) {
    const resources = new Resources(device, model.name);
    this.#resources = resources;
    this.#vertices = resources.buffer('vertices', GPUBufferUsage.VERTEX, model.vertices);
    this.#indicesOf(model.detail);
    const morphs = resources.buffer('morphs', GPUBufferUsage.STORAGE, model.morphs);
    const views = model.pictures.map((picture) => pictures.upload(picture, resources));
    const viewOf = (texture?: BatchTexture): GPUTextureView =>
      texture ? views[texture.picture] : pictures.blank;
    this.batches = model.batches.map(({ material, color, emissive }) => ({
      morphs,
      material: resources.buffer('material', GPUBufferUsage.UNIFORM, new Float32Array(material)),
      colorPicture: viewOf(color),
      colorSampler: pictures.sampler(color),
      emissivePicture: viewOf(emissive),
      emissiveSampler: pictures.sampler(emissive),
    }));
  }

  #indicesOf(detail: Detail): GPUBuffer {
    if (this.#indices?.detail !== detail) {
      this.#indices?.buffer.destroy();
      this.#indices = {
        detail,
        buffer: this.#resources.buffer('indices', GPUBufferUsage.INDEX, detail.indices),
      };
    }
    return this.#indices.buffer;
  }

  bind(encoder: GPURenderBundleEncoder, detail: Detail): void {
    encoder.setVertexBuffer(0, this.#vertices);
    encoder.setIndexBuffer(this.#indicesOf(detail), 'uint32');
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
