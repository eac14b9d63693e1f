import { DoubleSide, Material, type MeshStandardMaterial, Vector2 } from 'three';
import { Feature } from '../../engine/pack/features.ts';
import type { ListedMaterial } from '../material-list.ts';

/** A user's material with changes of our own. The original stays as it is, for other meshes, and the copy follows it. */
export class MaterialCopy {
  readonly material: Material;
  readonly source: Material;
  readonly #changes: object;
  readonly #listed: ListedMaterial | undefined;
  readonly #features: number;
  readonly #normalScale = new Vector2();

  /** `listed` is left out for a material that a pass draws everything with. */
  constructor(source: Material, changes: object, features: number, listed?: ListedMaterial) {
    this.material = Object.setPrototypeOf(new Material(), Object.getPrototypeOf(source));
    this.source = source;
    this.#changes = changes;
    this.#listed = listed;
    this.#features = features;
    this.update();
  }

  update(): void {
    const { source } = this;
    const copy = this.material as MeshStandardMaterial & { _listeners?: unknown };
    const { uuid, _listeners } = copy;
    Object.assign(copy, source, this.#changes);
    Object.assign(copy, { uuid, _listeners, forceSinglePass: true });
    if (this.#features & Feature.MIXED_WINDING) copy.side = DoubleSide;
    if (!this.#listed) return;
    if (this.#features & Feature.FADED) copy.transparent = true;
    if (!this.#listed.hasNormals) copy.flatShading = true;
    // Tangents that are worked out from the uvs have v the other way round from a file's.
    if (this.#listed.hasTangents && copy.normalScale)
      copy.normalScale = this.#normalScale.set(copy.normalScale.x, -copy.normalScale.y);
  }
}
