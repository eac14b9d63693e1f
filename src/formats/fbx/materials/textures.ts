import type { Picture, Texture } from '../../../rig/material.ts';
import type { Properties } from '../scene/properties.ts';
import type { FbxObject } from '../scene/scene.ts';

/**
 * The property that each map is connected to: in FBX's own materials, and in Maya's and 3ds Max's physically based
 * ones, whose names have a prefix such as `Maya|`.
 */
const SLOTS = {
  color: /^(DiffuseColor|TEX_color_map|baseColor|base_color_map|baseColorMap)$/,
  emissive: /^(EmissiveColor|TEX_emissive_map|emissionColor|emit_color_map)$/,
  normal: /^(NormalMap|TEX_normal_map|normalCamera|norm_map|normalMap)$/,
  opacity: /^(TransparentColor|TransparencyFactor|opacity|opacity_map|cutout_map)$/,
  specular: /^(SpecularColor|SpecularFactor|specularColor)$/,
  occlusion: /^(TEX_ao_map|ao_map)$/,
};
export type Slot = keyof typeof SLOTS;
/** Those whose pictures a rig gets. */
export const READ_SLOTS = ['color', 'emissive', 'normal', 'specular', 'occlusion'] as const;
/** Stingray materials link to Maya's own lighting maps, which are no part of the model. */
const ENVIRONMENT = /^TEX_(global_|brdf_lut)/;
/** Layered textures and 3ds Max's map nodes hold the texture that has the picture. */
const MOST_WRAPPERS = 4;

export interface Maps {
  readonly bySlot: Partial<Record<Slot, FbxObject>>;
  /** The properties whose maps have no slot, or lie over the first layer of one. */
  readonly others: readonly string[];
}

const isTexture = ({ kind }: FbxObject): boolean => kind === 'Texture' || kind === 'LayeredTexture';

/** The textures that are connected to a material. */
export function findMaps(material: FbxObject): Maps {
  const bySlot: Maps['bySlot'] = {};
  const others: string[] = [];
  for (const { source, property } of material.inputs) {
    const name = property.slice(property.lastIndexOf('|') + 1);
    if (!isTexture(source) || ENVIRONMENT.test(name)) continue;
    let texture = source;
    for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
      const [inner, next] = texture.inputs.filter((input) => isTexture(input.source));
      if (next) others.push(`${name} (all layers but the first)`);
      texture = inner?.source ?? texture;
    }
    const slot = (Object.keys(SLOTS) as Slot[]).find((slot) => SLOTS[slot].test(name || 'DiffuseColor'));
    if (slot) bySlot[slot] ??= texture;
    else others.push(name);
  }
  return { bySlot, others };
}

export function findReadTextures(material: FbxObject): FbxObject[] {
  const { bySlot } = findMaps(material);
  return READ_SLOTS.flatMap((slot) => bySlot[slot] ?? []);
}

/** The file scales, turns and moves uvs whose v runs up the picture, and a rig's runs down. */
function readTransform(properties: Properties): Texture['transform'] {
  const [scaleU, scaleV] = properties.vector('Scaling', 1);
  const [shiftU, shiftV] = properties.vector('Translation');
  const radians = (properties.vector('Rotation')[2] * Math.PI) / 180;
  if (scaleU === 1 && scaleV === 1 && shiftU === 0 && shiftV === 0 && radians === 0) return undefined;
  const [scalingPivot, rotationPivot] = ['TextureScalingPivot', 'TextureRotationPivot'].map((name) =>
    properties.vector(name),
  );
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  // The top left corner of the picture, from the pivot of the rotation.
  const u = scalingPivot[0] * (1 - scaleU) - rotationPivot[0];
  const v = scalingPivot[1] * (1 - scaleV) + scaleV - rotationPivot[1];
  return [
    cos * scaleU,
    -sin * scaleU,
    sin * scaleV,
    cos * scaleV,
    cos * u - sin * v + rotationPivot[0] + shiftU,
    1 - (sin * u + cos * v + rotationPivot[1] + shiftV),
  ];
}

/** `uvNames` are those of the mesh's uv sets. A texture that names none of them gets the first. */
export function uvSetOf({ properties }: FbxObject, uvNames: readonly string[]): number {
  return Math.max(uvNames.indexOf(properties.text('UVSet') || 'default'), 0);
}

export function toTexture(texture: FbxObject, picture: Picture, uvNames: readonly string[]): Texture {
  const { properties } = texture;
  const transform = readTransform(properties);
  const [u, v] = ['WrapModeU', 'WrapModeV'].map((name) =>
    properties.number(name, 0) === 1 ? 'clamp' : 'repeat',
  );
  return {
    picture,
    uvSet: uvSetOf(texture, uvNames),
    ...(transform && { transform }),
    wrap: [u, v],
    magnify: 'linear',
  };
}
