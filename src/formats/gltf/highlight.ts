import type { Material } from '../../rig/material.ts';
import { type Rgb, toSrgb } from '../../view/color.ts';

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
