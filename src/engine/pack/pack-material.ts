import type { Picture, Texture } from '../../rig/material.ts';
import type { Part } from '../../rig/rig.ts';
import { toLinear } from '../../view/color.ts';
import { Feature } from './features.ts';
import type { BatchMaterial, BatchTexture } from './packed-model.ts';

/** A blended surface is opaque from this alpha on: lossy pictures leave solid texels a few steps short of 1. */
const OPAQUE = 0.98;

/** `pictures` gives the index of each picture that could be decoded. */
export function packMaterial(
  { material, mesh, skin }: Part,
  pictures: ReadonlyMap<Picture, number>,
): BatchMaterial {
  const textureOf = (texture?: Texture): BatchTexture | undefined => {
    const picture = texture && pictures.get(texture.picture);
    if (!texture || picture === undefined) return undefined;
    const { wrap, magnify, minify = 'linear', mipmaps = 'linear' } = texture;
    return { picture, wrap, magnify, minify, mipmaps };
  };
  const { unlit, alpha, opacity, transmission = 0 } = material;
  const color = textureOf(material.texture);
  const emissive = unlit ? undefined : textureOf(material.emissiveTexture);
  // Without its picture, a glow meant for a few spots would cover the whole part.
  const glow = material.emissiveTexture && !emissive ? [0, 0, 0] : toLinear(material.emissive);
  const mayBeOpaque = alpha === 'blend' && opacity >= OPAQUE && transmission === 0;
  const isAllOpaque =
    mayBeOpaque && !color && !mesh.colors?.some((value, at) => at % 4 === 3 && value * opacity < OPAQUE);
  const used: Partial<Record<keyof typeof Feature, unknown>> = {
    SKINNED: skin,
    MORPHED: mesh.targets?.length,
    FLAT: !mesh.normals,
    TEXTURED: color,
    EMISSIVE_TEXTURED: emissive,
    SHINY: !unlit && material.specular.some((channel) => channel > 0),
    UNLIT: unlit,
    MASKED: alpha === 'mask',
    BLENDED: alpha === 'blend' && !isAllOpaque,
    PARTLY_OPAQUE: mayBeOpaque && !isAllOpaque,
    TRANSMISSIVE: transmission > 0,
    TWO_SIDED: material.twoSided,
  };
  let features = 0;
  for (const name of Object.keys(used) as (keyof typeof used)[]) if (used[name]) features |= Feature[name];
  const cutoff = used.PARTLY_OPAQUE ? OPAQUE : material.cutoff;
  return {
    features,
    material: [...toLinear(material.specular), material.shininess, ...glow, cutoff, transmission, 0, 0, 0],
    color,
    emissive,
  };
}
