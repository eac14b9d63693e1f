import { toLinear } from '../../rig/color.ts';
import type { Picture, Texture } from '../../rig/material.ts';
import type { Influences, Part } from '../../rig/rig.ts';
import { Feature } from './features.ts';
import type { BatchTexture, Look } from './packed-model.ts';

function hasThirdInfluence({ weights }: Influences): boolean {
  for (let at = 0; at < weights.length; at += 4) {
    if (
      Math.sign(weights[at]) +
        Math.sign(weights[at + 1]) +
        Math.sign(weights[at + 2]) +
        Math.sign(weights[at + 3]) >
      2
    )
      return true;
  }
  return false;
}

/** `pictures` gives the index of each picture that could be decoded. */
export function lookOf({ material, mesh, skin }: Part, pictures: ReadonlyMap<Picture, number>): Look {
  const textureOf = (texture?: Texture): BatchTexture | undefined => {
    const picture = texture && pictures.get(texture.picture);
    return texture && picture !== undefined
      ? { picture, wrap: texture.wrap, magnify: texture.magnify }
      : undefined;
  };
  const { unlit, alpha } = material;
  const color = textureOf(material.texture);
  const emissive = unlit ? undefined : textureOf(material.emissiveTexture);
  // Without its picture, a glow meant for a few spots would cover the whole part.
  const glow = material.emissiveTexture && !emissive ? [0, 0, 0] : toLinear(material.emissive);
  const used: Partial<Record<keyof typeof Feature, unknown>> = {
    SKINNED: skin,
    FOUR_INFLUENCES: skin && mesh.influences && hasThirdInfluence(mesh.influences),
    MORPHED: mesh.targets?.length,
    FLAT: !mesh.normals,
    TEXTURED: color,
    EMISSIVE_TEXTURED: emissive,
    SHINY: !unlit && material.specular.some((channel) => channel > 0),
    UNLIT: unlit,
    MASKED: alpha === 'mask',
    BLENDED: alpha === 'blend',
    TWO_SIDED: material.twoSided,
  };
  let features = 0;
  for (const name of Object.keys(used) as (keyof typeof used)[]) if (used[name]) features |= Feature[name];
  return {
    features,
    material: [...toLinear(material.specular), material.shininess, ...glow, material.cutoff],
    color,
    emissive,
  };
}
