import { isFloat } from '../../../rig/check/check-value.ts';
import type { Material } from '../../../rig/material.ts';
import { type Rgb, toSrgb } from '../../../view/color.ts';
import type { GltfMaterial } from '../file/material-schema.ts';

/** Any sharper, and a highlight flickers between pixels. */
const MAX_SHININESS = 1000;

/**
 * The Phong highlight nearest to that of glTF's microfacet model.
 * `reflectance` is linear, for light that falls straight on; it and `roughness` run from 0 to 1.
 */
export function toHighlight(reflectance: Rgb, roughness: number): Pick<Material, 'specular' | 'shininess'> {
  const alphaSquared = roughness ** 4;
  // The Blinn exponent of the same width is 2/α² - 2, and Phong's angles are twice Blinn's.
  const shininess = Math.min(Math.max((2 / alphaSquared - 2) / 4, 1), MAX_SHININESS);
  // GGX peaks at reflectance/4α² times the diffuse term. Capping all channels together keeps a metal's hue.
  const peak = 1 / Math.max(4 * alphaSquared, ...reflectance, Number.EPSILON);
  const gain = peak * (1 - roughness ** 2);
  const [red, green, blue] = reflectance.map((channel) => Math.min(channel * gain, 1));
  return { specular: toSrgb([red, green, blue]), shininess };
}

// Metallic-roughness cannot state every Phong highlight, so an export keeps the exact one in the material's extras.

type Highlight = Pick<Material, 'specular' | 'shininess'>;

/** For `extras.phong`. The factors beside it are noted, so that a later edit in another tool is seen. */
export function noteHighlight({ specular, shininess }: Highlight, written: GltfMaterial): object {
  const { metallicFactor: metallic, roughnessFactor: roughness } = written.pbrMetallicRoughness;
  return { specular, shininess, metallic, roughness };
}

/** The highlight that an export kept, unless the material has been edited since. */
export function savedHighlight({
  extras,
  pbrMetallicRoughness: source,
}: GltfMaterial): Highlight | undefined {
  const { specular, shininess, metallic, roughness } = Object(Object(extras).phong);
  const drift = Math.hypot(metallic - source.metallicFactor, roughness - source.roughnessFactor);
  const isColor =
    Array.isArray(specular) && specular.length === 3 && specular.every((c) => isFloat(c) && c >= 0 && c <= 1);
  if (!(drift < 1e-6 && isColor && isFloat(shininess) && shininess >= 1)) return undefined;
  return { specular: [specular[0], specular[1], specular[2]], shininess };
}
