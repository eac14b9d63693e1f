import type { Box3, Object3D } from 'three';
import { everyPair } from '../../engine/models/compare-rigs.ts';
import type { CrowdEntry } from '../../engine/scene/crowd-table.ts';
import type { MaterialList } from '../material-list.ts';
import type { BatchMeshes, Bridge } from './bridge.ts';
import { shareVertices } from './geometry.ts';
import { joinCrowd } from './join-crowd.ts';

/** The children through which three.js draws a crowd. They are made anew only when what they bind is replaced. */
export class CrowdMeshes {
  readonly #parent: Object3D;
  readonly #materials: MaterialList;
  readonly #bounds: () => Box3;
  #batches: readonly BatchMeshes[] = [];
  #sources: readonly unknown[] = [];

  constructor(parent: Object3D, materials: MaterialList, bounds: () => Box3) {
    this.#bounds = bounds;
    this.#parent = parent;
    this.#materials = materials;
  }

  /** Call after the engine's `update`. A crowd without members has no entry. */
  follow(bridge: Bridge | undefined, entry: CrowdEntry | undefined): void {
    if (!bridge || !entry) {
      this.clear();
      return;
    }
    const isTinted = entry.crowd.looks.count > 0;
    const features = [...entry.opaque, ...entry.blended].map(({ features }) => features);
    const sources = [bridge, entry.detail, isTinted, ...features, ...bridge.resources(entry)];
    if (everyPair(sources, this.#sources)) return;
    const createGeometry = shareVertices(entry.detail);
    this.clear();
    this.#sources = sources;
    this.#batches = (['opaque', 'blended'] as const).flatMap((phase) =>
      entry[phase].map((batch, place) => {
        const listed = this.#materials.entries[batch.external as number];
        return bridge.createMeshes(entry, {
          phase,
          place,
          batch,
          listed,
          geometry: createGeometry(listed),
          isTinted,
        });
      }),
    );
    for (const mesh of this.#batches.flatMap(({ meshes }) => meshes))
      joinCrowd(mesh, this.#parent, this.#bounds);
  }

  /** Gives the meshes what the user has set on the materials. */
  updateMaterials(): void {
    for (const { copy } of this.#batches) copy.update();
  }

  clear(): void {
    for (const batch of this.#batches) {
      for (const mesh of batch.meshes) mesh.removeFromParent().dispose?.();
      batch.dispose();
    }
    this.#batches = this.#sources = [];
  }
}
