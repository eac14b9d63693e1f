import type { Batch, BatchTexture, PackedModel } from '../pack/packed-model.ts';
import type { Pictures } from './pictures.ts';
import { type Bindings, Resources } from './resources.ts';

/** A model's mesh, pictures and materials on the GPU. Its motion is with the roster's. */
export class GpuModel {
  readonly vertices: GPUBuffer;
  readonly indices: GPUBuffer;
  readonly #resources: Resources;
  /** By each batch's first index. */
  readonly #bindings = new Map<number, Bindings>();

  constructor(device: GPUDevice, model: PackedModel, pictures: Pictures) {
    const resources = new Resources(device, model.name);
    this.#resources = resources;
    this.vertices = resources.buffer('vertices', GPUBufferUsage.VERTEX, model.vertices);
    this.indices = resources.buffer('indices', GPUBufferUsage.INDEX, model.indices);
    const morphs = resources.buffer('morphs', GPUBufferUsage.STORAGE, model.morphs);
    const views = model.pictures.map((picture) => pictures.upload(picture, resources));
    const viewOf = (texture?: BatchTexture): GPUTextureView =>
      texture ? views[texture.picture] : pictures.blank;
    for (const { firstIndex, material, color, emissive } of model.batches) {
      this.#bindings.set(firstIndex, {
        morphs,
        material: resources.buffer('material', GPUBufferUsage.UNIFORM, new Float32Array(material)),
        colorPicture: viewOf(color),
        colorSampler: pictures.sampler(color),
        emissivePicture: viewOf(emissive),
        emissiveSampler: pictures.sampler(emissive),
      });
    }
  }

  bindingsOf(batch: Batch): Bindings | undefined {
    return this.#bindings.get(batch.firstIndex);
  }

  destroy(): void {
    this.#resources.destroy();
  }
}
