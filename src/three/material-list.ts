import type { Material } from 'three';
import { createMaterial } from '../rig/material.ts';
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

  async adopt(source: ThreeSource | Rig): Promise<Adopted> {
    if (Array.isArray((source as Rig)?.joints)) return this.#adoptRig(source as Rig);
    const { rig, origins, warnings } = readObject(source as ThreeSource);
    for (const [, material] of origins) checkMaterial(material);
    const listed = origins.map(
      ([
        {
          geometry: { attributes },
        },
        material,
      ]) => ({
        material,
        hasTangents: 'tangent' in attributes,
        hasNormals: 'normal' in attributes,
        colorSize: attributes.color?.itemSize ?? 0,
      }),
    );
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

  #number(rig: Rig, listed: readonly ListedMaterial[]): Rig {
    const parts = rig.parts.map((part, at) => {
      const entry = listed[at];
      const isSame = (other: ListedMaterial): boolean =>
        Object.entries(entry).every(([field, value]) => Reflect.get(other, field) === value);
      if (!this.entries.some(isSame)) this.entries.push(entry);
      const external = {
        index: this.entries.findIndex(isSame),
        isTextured: texturesIn(entry.material).length > 0,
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
