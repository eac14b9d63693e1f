import type { Material } from 'three';
import { everyPair } from '../engine/models/compare-rigs.ts';
import { createMaterial } from '../rig/material.ts';
import { memoize, once } from '../rig/memoize.ts';
import type { Rig } from '../rig/rig.ts';
import { describe, readObject, type ThreeSource, texturesIn, unsupported } from './rig/read-object.ts';

/** A material of three.js, and what its meshes had that a crowd's do not. */
export interface ListedMaterial {
  readonly material: Material;
  readonly hasTangents: boolean;
  readonly hasNormals: boolean;
  /** 0, 3 or 4. */
  readonly colorSize: number;
}

export interface Adopted {
  /** Its materials are numbers in the list. */
  readonly rig: Rig;
  readonly warnings: readonly string[];
  /** Whether any of its meshes did. */
  readonly castShadow: boolean;
  readonly receiveShadow: boolean;
}

function checkMaterial(material: Material): void {
  if (!/^Mesh|^NodeMaterial/.test(material.type) || 'isShaderMaterial' in material)
    throw unsupported(
      describe(material),
      'Use one of the mesh materials, which onBeforeCompile or nodes may change.',
    );
  if (texturesIn(material).some(({ channel }) => channel > 1))
    throw unsupported(
      `${describe(material)}, which has a texture on a third set of uvs,`,
      'Use channels 0 and 1.',
    );
}

/** The materials of three.js that a crowd and its attachments are drawn with. */
export class MaterialList {
  readonly entries: ListedMaterial[] = [];
  /** Those that were made for a rig, and not given. */
  readonly #own = new Set<Material>();
  /** The indices of each material's entries. */
  readonly #indices = new Map<Material, number[]>();
  /** A rig that is attached again and again has its materials made once. */
  readonly #adoptOnce = memoize((rig: Rig) => once(() => this.#adoptRig(rig)));

  async adopt(source: ThreeSource | Rig): Promise<Adopted> {
    if (Array.isArray((source as Rig)?.joints)) return this.#adoptOnce(source as Rig)();
    const { rig, origins, warnings } = readObject(source as ThreeSource);
    for (const [, material] of origins) checkMaterial(material);
    const listed = origins.map(([{ geometry }, material]) => ({
      material,
      hasTangents: geometry.hasAttribute('tangent'),
      hasNormals: geometry.hasAttribute('normal'),
      colorSize: geometry.attributes.color?.itemSize ?? 0,
    }));
    return {
      rig: this.#number(rig, listed),
      warnings,
      castShadow: origins.some(([mesh]) => mesh.castShadow),
      receiveShadow: origins.some(([mesh]) => mesh.receiveShadow),
    };
  }

  async #adoptRig(rig: Rig): Promise<Adopted> {
    const warnings: string[] = [];
    const [{ checkRig }, { toMaterials }] = await Promise.all([
      import('../rig/check/check-rig.ts'),
      import('./rig/to-materials.ts'),
    ]);
    checkRig(rig);
    const listed = (await toMaterials(rig, warnings)).map((material, index) => {
      const { normals, colors } = rig.parts[index].mesh;
      this.#own.add(material);
      return { material, hasTangents: false, hasNormals: Boolean(normals), colorSize: colors ? 4 : 0 };
    });
    return { rig: this.#number(rig, listed), warnings, castShadow: false, receiveShadow: false };
  }

  /** It adds the entry, unless the list has one like it. */
  #indexOf(entry: ListedMaterial): number {
    const indices = this.#indices.get(entry.material) ?? [];
    const isSame = (index: number): boolean =>
      everyPair(Object.values(entry), Object.values(this.entries[index]));
    if (!indices.some(isSame)) this.#indices.set(entry.material, [...indices, this.entries.push(entry) - 1]);
    return indices.find(isSame) ?? this.entries.length - 1;
  }

  #number(rig: Rig, listed: readonly ListedMaterial[]): Rig {
    const parts = rig.parts.map((part, at) => {
      const external = {
        index: this.#indexOf(listed[at]),
        isTextured: texturesIn(listed[at].material).length > 0,
      };
      const { name, color, opacity, alpha, twoSided, unlit } = part.material;
      return {
        ...part,
        material: { ...createMaterial({ name, color, opacity, alpha, twoSided, unlit }), external },
      };
    });
    return { ...rig, parts };
  }

  dispose(): void {
    for (const material of this.#own) {
      for (const texture of texturesIn(material)) {
        texture.dispose();
        (texture.image as ImageBitmap).close();
      }
      material.dispose();
    }
  }
}
