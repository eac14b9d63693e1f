// The part of a glTF material that is drawn, with the specification's defaults.

import { anything, boolean, choice, indexInto, object, orElse, whole } from '../../../rig/check/schema.ts';
import { SLOT_NAMES, TEXTURE_SLOTS, type TextureSlot } from '../../../rig/material.ts';
import { float, floats, label, nullish, withDefault } from './lenient.ts';

export const LAST_UV_SET = 31;

/** Where a glTF material has each texture. */
export const SLOT_PATHS: Record<TextureSlot, readonly string[]> = {
  texture: ['pbrMetallicRoughness', 'baseColorTexture'],
  emissiveTexture: ['emissiveTexture'],
  normalTexture: ['normalTexture'],
  occlusionTexture: ['occlusionTexture'],
  metallicRoughnessTexture: ['pbrMetallicRoughness', 'metallicRoughnessTexture'],
};

const one = withDefault(float, 1);
const white = withDefault(floats(4), [1, 1, 1, 1]);

const transform = object({
  offset: withDefault(floats(2), [0, 0]),
  rotation: withDefault(float, 0),
  scale: withDefault(floats(2), [1, 1]),
  texCoord: nullish(whole(0, LAST_UV_SET)),
});

const textureUse = object({
  index: indexInto('textures'),
  texCoord: withDefault(whole(0, LAST_UV_SET), 0),
  scale: nullish(float),
  strength: nullish(float),
  extensions: nullish(object({ KHR_texture_transform: nullish(transform) })),
});
const slot = nullish(textureUse);

/** The fields for the texture slots that lie in the object at this path in a material. */
function slotsIn(...path: string[]): object {
  const own = SLOT_NAMES.filter((name) => `${SLOT_PATHS[name].slice(0, -1)}` === `${path}`);
  // A model can do without a map of fine detail, so a fault in one is no reason to refuse it.
  return Object.fromEntries(
    own.map((name) => [
      SLOT_PATHS[name].at(-1),
      TEXTURE_SLOTS[name].isColor ? slot : orElse(slot, undefined),
    ]),
  );
}

const metallicRoughness = object({
  baseColorFactor: white,
  ...slotsIn('pbrMetallicRoughness'),
  metallicFactor: one,
  roughnessFactor: one,
  metallicRoughnessTexture: slot,
});

const glossy = object({
  diffuseFactor: white,
  diffuseTexture: slot,
  specularFactor: withDefault(floats(3), [1, 1, 1]),
  glossinessFactor: one,
  specularGlossinessTexture: slot,
});

const extensions = object({
  KHR_materials_unlit: nullish(object({})),
  KHR_materials_emissive_strength: withDefault(object({ emissiveStrength: one }), {}),
  KHR_materials_pbrSpecularGlossiness: nullish(glossy),
  KHR_materials_transmission: withDefault(
    object({ transmissionFactor: withDefault(float, 0), transmissionTexture: anything }),
    {},
  ),
});

export const material = object({
  name: label,
  pbrMetallicRoughness: withDefault(metallicRoughness, {}),
  emissiveFactor: withDefault(floats(3), [0, 0, 0]),
  ...slotsIn(),
  alphaMode: withDefault(choice(['OPAQUE', 'MASK', 'BLEND']), 'OPAQUE'),
  alphaCutoff: withDefault(float, 0.5),
  doubleSided: withDefault(boolean, false),
  extensions: withDefault(extensions, {}),
  extras: anything,
});

export type GltfGlossy = ReturnType<typeof glossy>;
export type GltfMaterial = ReturnType<typeof material>;
export type GltfTextureUse = ReturnType<typeof textureUse>;
export type GltfTransform = ReturnType<typeof transform>;
