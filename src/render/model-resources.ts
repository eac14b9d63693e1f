import type { GpuEngine } from '../engine/gpu-engine.ts';
import type { Detail, PackedModel } from '../engine/pack/packed-model.ts';
import type { Destroyable } from '../engine/resizable.ts';
import type { ReadyModel } from './slot-textures.ts';

/** What draws need of each model: its materials and its mesh. Its motion and clusters are the engine's. */
export class ModelResources<Materials extends Destroyable, Mesh extends Destroyable> {
  readonly #engine: GpuEngine;
  readonly #createMaterials: (model: ReadyModel) => Materials;
  readonly #createMesh: (detail: Detail, name: string) => Mesh;
  readonly #models = new Map<PackedModel, { materials: Materials; mesh: Mesh }>();

  constructor(
    engine: GpuEngine,
    createMaterials: (model: ReadyModel) => Materials,
    createMesh: (detail: Detail, name: string) => Mesh,
  ) {
    this.#engine = engine;
    this.#createMaterials = createMaterials;
    this.#createMesh = createMesh;
  }

  /** Of a model that has been added. */
  get(model: PackedModel): { materials: Materials; mesh: Mesh } {
    return this.#models.get(model) as { materials: Materials; mesh: Mesh };
  }

  async add(model: PackedModel): Promise<void> {
    const pictures = model.pictures.every((picture) => picture.close !== undefined)
      ? model.pictures
      : await (await import('./ktx2/upload.ts')).transcodePictures(model, this.#engine);
    const [materials, mesh] = await this.#engine.allocate(() => [
      this.#createMaterials({ ...model, pictures }),
      this.#createMesh(model.detail, model.name),
    ]);
    this.#models.set(model, { materials, mesh });
  }

  /** Gives a model new levels, once their mesh is uploaded and `reserve` has resolved. Until then it has the old. */
  async setDetail(model: PackedModel, detail: Detail, reserve: () => Promise<void>): Promise<void> {
    let [spare] = await this.#engine.allocate(() => [this.#createMesh(detail, model.name)]);
    try {
      await reserve();
      const resources = this.get(model);
      [resources.mesh, spare] = [spare, resources.mesh];
      model.detail = detail;
    } finally {
      spare.destroy();
    }
  }

  remove(model: PackedModel): void {
    for (const resource of Object.values(this.#models.get(model) ?? {})) (resource as Destroyable).destroy();
    this.#models.delete(model);
  }
}
