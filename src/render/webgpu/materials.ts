import { type Bindings, Resources } from '../../engine/webgpu/resources.ts';
import { type ReadyModel, uploadSlots } from '../slot-textures.ts';
import type { Pictures } from './pictures.ts';

/** A model's morph targets, pictures and materials on the GPU. */
export class Materials {
  /** What each batch binds. */
  readonly batches: readonly Bindings[];
  readonly #resources: Resources;

  constructor(device: GPUDevice, model: ReadyModel, pictures: Pictures) {
    const resources = new Resources(device, model.name);
    this.#resources = resources;
    const morphs = resources.buffer('morphs', GPUBufferUsage.STORAGE, model.morphs);
    const slots = uploadSlots(model, (picture, isColor) =>
      'close' in picture
        ? pictures.upload(picture, isColor, resources)
        : picture.toWebGpu(resources, isColor),
    );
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

  destroy(): void {
    this.#resources.destroy();
  }
}
