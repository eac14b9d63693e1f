import { toLinear } from '../../rig/color.ts';
import type { Picture, Texture } from '../../rig/material.ts';
import type { Part } from '../../rig/rig.ts';
import { Feature } from './features.ts';
import type { BatchTexture, Look } from './packed-model.ts';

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
