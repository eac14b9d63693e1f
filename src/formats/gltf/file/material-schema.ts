// The part of a glTF material that Phong has a use for, with the specification's defaults.
import {
  anything,
  flag,
  float,
  floats,
  indexInto,
  label,
  objectOf,
  oneOf,
  optional,
  whole,
  withDefault,
} from './shape.ts';

export const LAST_UV_SET = 31;

const one = withDefault(float, 1);
const white = withDefault(floats(4), [1, 1, 1, 1]);

const transform = objectOf({
  offset: withDefault(floats(2), [0, 0]),
  rotation: withDefault(float, 0),
  scale: withDefault(floats(2), [1, 1]),
  texCoord: optional(whole(LAST_UV_SET)),
});

const textureUse = objectOf({
  index: indexInto('textures'),
  texCoord: withDefault(whole(LAST_UV_SET), 0),
  extensions: optional(objectOf({ KHR_texture_transform: optional(transform) })),
});
const slot = optional(textureUse);

const metallicRoughness = objectOf({
  baseColorFactor: white,
  baseColorTexture: slot,
  metallicFactor: one,
  roughnessFactor: one,
  metallicRoughnessTexture: slot,
});

const glossy = objectOf({
  diffuseFactor: white,
  diffuseTexture: slot,
  specularFactor: withDefault(floats(3), [1, 1, 1]),
  glossinessFactor: one,
  specularGlossinessTexture: slot,
});

const extensions = objectOf({
  KHR_materials_unlit: optional(objectOf({})),
  KHR_materials_emissive_strength: withDefault(objectOf({ emissiveStrength: one }), {}),
  KHR_materials_pbrSpecularGlossiness: optional(glossy),
  KHR_materials_transmission: withDefault(
    objectOf({ transmissionFactor: withDefault(float, 0), transmissionTexture: anything }),
    {},
  ),
});

export const material = objectOf({
  name: label,
  pbrMetallicRoughness: withDefault(metallicRoughness, {}),
  emissiveFactor: withDefault(floats(3), [0, 0, 0]),
  emissiveTexture: slot,
  alphaMode: withDefault(oneOf(['OPAQUE', 'MASK', 'BLEND']), 'OPAQUE'),
  alphaCutoff: withDefault(float, 0.5),
  doubleSided: withDefault(flag, false),
  extensions: withDefault(extensions, {}),
  extras: anything,
});

export type GltfGlossy = ReturnType<typeof glossy>;
export type GltfMaterial = ReturnType<typeof material>;
export type GltfTextureUse = ReturnType<typeof textureUse>;
export type GltfTransform = ReturnType<typeof transform>;
