import structs from '../../../shaders/engine/material.wgsl?layout';
import { finishOf, mapSlots, type Picture, SLOT_NAMES, TEXTURE_SLOTS } from '../../rig/material.ts';
import type { Part } from '../../rig/rig.ts';
import { toLinear } from '../../view/color.ts';
import { structWords } from '../struct-words.ts';
import { Feature, textureFeature } from './features.ts';
import { uvChannels } from './mesh/uv-channels.ts';
import type { BatchMaterial, BatchTexture } from './packed-model.ts';

/** A blended surface is opaque from this alpha on: lossy pictures leave solid texels a few steps short of 1. */
const OPAQUE = 0.98;

/** `pictures` gives the index of each picture that could be decoded. */
export function packMaterial(
  { material, mesh, skin }: Part,
  pictures: ReadonlyMap<Picture, number>,
): BatchMaterial {
  const { unlit, alpha, opacity, transmission = 0, normalScale = 1, occlusionStrength = 1 } = material;
  const { channels, second } = uvChannels(material);
  const textures = mapSlots((slot): BatchTexture | undefined => {
    const texture = material[slot];
    const picture = texture && pictures.get(texture.picture);
    if (!texture || picture === undefined || (unlit && TEXTURE_SLOTS[slot].isLit)) return undefined;
    // A vertex has no room for a third set of coordinates.
    if (!channels.some(({ uvSet }) => uvSet === texture.uvSet)) return undefined;
    const { wrap, magnify, minify = 'linear', mipmaps = 'linear' } = texture;
    return { picture, wrap, magnify, minify, mipmaps };
  });
  // Without its picture, a glow meant for a few spots would cover the whole part.
  const glow =
    material.emissiveTexture && !textures.emissiveTexture ? [0, 0, 0] : toLinear(material.emissive);
  const mayBeOpaque = alpha === 'blend' && opacity >= OPAQUE && transmission === 0 && !material.external;
  const isAllOpaque =
    mayBeOpaque &&
    !textures.texture &&
    !mesh.colors?.some((value, at) => at % 4 === 3 && value * opacity < OPAQUE);
  const used: Partial<Record<keyof typeof Feature, unknown>> = {
    SKINNED: skin,
    MORPHED: mesh.targets?.length,
    FLAT: !mesh.normals,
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
  for (const slot of SLOT_NAMES) if (textures[slot]) features |= textureFeature(slot);
  if (material.external?.isTextured) features |= textureFeature('texture');
  const cutoff = used.PARTLY_OPAQUE ? OPAQUE : material.cutoff;
  const words = structWords(structs.Material, {
    specular: toLinear(material.specular),
    shininess: material.shininess,
    emissive: glow,
    cutoff,
    transmission,
    secondUvs: second,
    ...finishOf(material),
    normalScale,
    occlusionStrength,
  });
  return { features, material: words, textures, external: material.external?.index };
}
