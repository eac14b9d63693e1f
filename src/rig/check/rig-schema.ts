// The fields of a rig that hold no typed arrays. A project file has the same ones, with indices in place of objects.
import { mapSlots, type TextureSlot } from '../material.ts';
import { HUMANOID_ROLES } from '../retarget/roles.ts';
import { refuse } from './check-value.ts';
import {
  array,
  boolean,
  choice,
  direction,
  indexInto,
  number,
  object,
  optional,
  type Schema,
  string,
  tuple,
  where,
  whole,
} from './schema.ts';

export const name = optional(string);
export const jointIndex = indexInto('joints');
export const fraction = number(0, 1);
export const color = tuple(fraction, 3);

const parent: Schema<number> = (value, place, root) => (value === -1 ? -1 : jointIndex(value, place, root));
const role = where(
  string,
  (given) => HUMANOID_ROLES.some((known) => known === given),
  'a bone of VRM 1.0, such as "leftUpperArm"',
) as Schema<(typeof HUMANOID_ROLES)[number]>;
const filter = ['linear', 'nearest'] as const;

// In each of these, `limit` is the largest magnitude of a number.

export function jointFields(limit: number) {
  const value = number(-limit, limit);
  return {
    name: string,
    parent,
    translation: tuple(value, 3),
    rotation: direction(tuple(value, 4)),
    scale: tuple(value, 3),
    weights: optional(array(value)),
    role: optional(role),
  };
}

/** `picture` describes what a texture holds in that field. */
export function materialFields<Picture>(limit: number, picture: Schema<Picture>) {
  const texture = optional(
    object({
      picture,
      uvSet: whole(),
      transform: optional(tuple(number(-limit, limit), 6)),
      wrap: tuple(choice(['repeat', 'mirror', 'clamp']), 2),
      magnify: choice(filter),
      minify: optional(choice(filter)),
      mipmaps: optional(choice([...filter, 'none'])),
    }),
  );
  return {
    name,
    color,
    opacity: fraction,
    specular: color,
    shininess: number(1, limit),
    emissive: tuple(number(0, limit), 3),
    unlit: boolean,
    alpha: choice(['opaque', 'mask', 'blend']),
    cutoff: number(-limit, limit),
    twoSided: boolean,
    transmission: optional(fraction),
    metallic: optional(fraction),
    roughness: optional(fraction),
    normalScale: optional(number(-limit, limit)),
    occlusionStrength: optional(fraction),
    ...(mapSlots(() => texture) as Record<TextureSlot, typeof texture>),
  };
}

export const sourceFields = { name: string, leftOut: array(string), motionOnly: optional(boolean) };

const bytes: Schema<Uint8Array> = (value, place) =>
  value instanceof Uint8Array ? value : refuse(place, 'a Uint8Array', value);
const picture = object({ name: string, bytes });

/** What the JSON holds is checked by the writer, which alone reads it. */
const gltfFields = { json: string, pictures: optional(array(picture)) };
const gltf = optional(object(gltfFields));

/** The two fields that most things in a rig may have. */
export const NAME_AND_GLTF = object({ name, gltf });
export const JOINT = object({ ...jointFields(Infinity), gltf });
export const MATERIAL = object({ ...materialFields(Infinity, picture), gltf });
export const SKIN = object({ name, joints: array(jointIndex), gltf });
export const CLIP = object({ name: string, duration: number(0), gltf });
export const SOURCES = optional(array(object({ ...gltfFields, ...sourceFields })));
