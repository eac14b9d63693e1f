import type { Material as PbrMaterial } from '@gltf-transform/core';
import {
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRTextureTransform,
} from '@gltf-transform/extensions';
import { toLinear } from '../../../rig/color.ts';
import type { Material, Picture } from '../../../rig/material.ts';
import { memoize } from '../../../rig/memoize.ts';
import { toHighlight } from '../highlight.ts';
import { keepHighlight } from '../kept-highlight.ts';
import { layTexture, writePicture } from './textures.ts';
import type { Writing } from './writing.ts';

export const MATERIAL_EXTENSIONS = [
  EXTTextureWebP,
  KHRMaterialsEmissiveStrength,
  KHRMaterialsUnlit,
  KHRTextureTransform,
];

const ALPHA_MODES = { opaque: 'OPAQUE', mask: 'MASK', blend: 'BLEND' } as const;

/** Undoes `toHighlight`. A material is a metal only if it has just the highlight that a metal would be given. */
function setHighlight(target: PbrMaterial, material: Material): void {
  const { color, specular, shininess } = material;
  const isMatt = specular.every((channel) => channel === 0);
  const roughness = isMatt ? 1 : (2 * shininess + 1) ** -0.25;
  const metal = toHighlight(toLinear(color), roughness).specular;
  const isMetal = !isMatt && metal.every((channel, i) => Math.abs(channel - specular[i]) < 1e-4);
  target.setRoughnessFactor(roughness).setMetallicFactor(Number(isMetal));
  keepHighlight(target, material);
}

function setGlow(target: PbrMaterial, { emissive }: Material, { document }: Writing): void {
  const [red, green, blue] = toLinear(emissive);
  const strength = Math.max(red, green, blue, 1);
  target.setEmissiveFactor([red / strength, green / strength, blue / strength]);
  if (strength === 1) return;
  const extension = document.createExtension(KHRMaterialsEmissiveStrength);
  target.setExtension(
    extension.extensionName,
    extension.createEmissiveStrength().setEmissiveStrength(strength),
  );
}

/** Gives a function that writes a material, and each of its pictures, once. */
export function materialWriter(writing: Writing): (material: Material) => PbrMaterial {
  const { document } = writing;
  const imageOf = memoize((picture: Picture) => writePicture(picture, writing));
  return memoize((material: Material) => {
    const { color, opacity, texture, emissiveTexture, alpha, cutoff } = material;
    const target = document.createMaterial().setDoubleSided(material.twoSided);
    target.setBaseColorFactor([...toLinear(color), opacity]);
    target.setAlphaMode(ALPHA_MODES[alpha]).setAlphaCutoff(Math.max(cutoff, 0));
    const colorInfo =
      texture && target.setBaseColorTexture(imageOf(texture.picture)).getBaseColorTextureInfo();
    if (colorInfo) layTexture(colorInfo, texture, writing);
    setHighlight(target, material);
    if (material.unlit) {
      const extension = document.createExtension(KHRMaterialsUnlit);
      return target.setExtension(extension.extensionName, extension.createUnlit());
    }
    const glowInfo =
      emissiveTexture && target.setEmissiveTexture(imageOf(emissiveTexture.picture)).getEmissiveTextureInfo();
    if (glowInfo) layTexture(glowInfo, emissiveTexture, writing);
    // Without the picture that masks it, a glow would drown the whole surface.
    if (glowInfo || !emissiveTexture) setGlow(target, material, writing);
    return target;
  });
}
