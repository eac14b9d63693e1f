// Metallic-roughness cannot state every Phong highlight, so an export keeps the exact one in the material's extras.
import { isFloat } from '../../rig/check/check-value.ts';
import type { Material } from '../../rig/material.ts';
import type { GltfMaterial } from './material-schema.ts';

type Highlight = Pick<Material, 'specular' | 'shininess'>;

/** For `extras.phong`. The factors beside it are noted, so that a later edit in another tool is seen. */
export function noteHighlight({ specular, shininess }: Highlight, written: GltfMaterial): object {
  const { metallicFactor: metallic, roughnessFactor: roughness } = written.pbrMetallicRoughness;
  return { specular, shininess, metallic, roughness };
}

/** The highlight that an export kept, unless the material has been edited since. */
export function keptHighlight({ extras, pbrMetallicRoughness: source }: GltfMaterial): Highlight | undefined {
  const { specular, shininess, metallic, roughness } = Object(Object(extras).phong);
  const drift = Math.hypot(metallic - source.metallicFactor, roughness - source.roughnessFactor);
  const isColor =
    Array.isArray(specular) && specular.length === 3 && specular.every((c) => isFloat(c) && c >= 0 && c <= 1);
  if (!(drift < 1e-6 && isColor && isFloat(shininess) && shininess >= 1)) return undefined;
  return { specular: [specular[0], specular[1], specular[2]], shininess };
}
