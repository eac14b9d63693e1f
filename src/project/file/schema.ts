// The shape of project.json and workplace.json. What must agree between fields is left to check-project.ts.
import { RIG_EXTENT } from '../../rig/check/check-extent.ts';
import {
  color,
  fraction,
  jointFields,
  jointIndex,
  materialFields,
  name,
  sourceFields,
} from '../../rig/check/rig-schema.ts';
import {
  anything,
  array,
  boolean,
  choice,
  direction,
  indexInto,
  map,
  number,
  object,
  optional,
  orElse,
  type Schema,
  string,
  tuple,
  variant,
  where,
  whole,
} from '../../rig/check/schema.ts';
import { MAX_LIGHTS } from '../../view/lighting.ts';
import { SHADINGS } from '../../view/scenery.ts';
import { EASES } from '../curves/curve.ts';
import { MODES, TOOLS } from '../editor-state.ts';
import { FORMATIONS, MAX_MEMBERS } from '../project.ts';
import { readSettings } from '../settings.ts';

export const VERSION = 2;

/** The largest magnitude of any number, and of any time in seconds. */
export const [LARGEST, LATEST] = [RIG_EXTENT.value, RIG_EXTENT.seconds];

const positive = (max: number) => where(number(0, max), (value) => value > 0, 'above 0');
const value = number(-LARGEST, LARGEST);
const time = number(0, LATEST);
const signedTime = number(-LATEST, LATEST);
const count = (min: number) => whole(min, 2 ** 31);
const index = count(0);
const vector = tuple(value, 3);
const axis = direction(vector);

/** The path of a file in the zip. */
const asset = string;
const span = object({ file: asset, at: index, count: index });
/** A typed array: a whole file, or a range of a bundle. */
const data = (given: unknown, place: string, root: object) =>
  typeof given === 'string' ? given : span(given, place, root);
const file = object({ name: string, bytes: data });

const picture = indexInto('pictures');
const gltfFields = { json: string, pictures: optional(array(picture)) };
const gltf = optional(indexInto('gltf'));

// Each of the `…Fields` is the same in a project as in its file. The file adds indices and paths in place of objects.
const partFields = {
  joint: index,
  offset: vector,
  stretch: tuple(
    where(value, (factor) => factor !== 0, 'other than 0'),
    3,
  ),
  plainColor: optional(color),
};

const shapeFields = {
  name,
  positions: optional(data),
  normals: optional(data),
  attributes: optional(map(data)),
};
const shape = object(shapeFields);
const mesh = object({
  ...shapeFields,
  positions: data,
  indices: optional(data),
  uvs: optional(array(data)),
  colors: optional(data),
  influences: optional(object({ joints: data, weights: data })),
  targets: optional(array(shape)),
  gltf,
});

const curveFields = {
  keys: optional(asset),
  count: count(1),
  size: count(1),
  times: index,
  values: index,
  eases: index,
  slopes: optional(index),
};
const curve = object(curveFields);

/** A channel's target, with more fields beside it. */
function targetWith<More extends Record<string, Schema<unknown>>>(more: More) {
  const plain = object({
    ...more,
    joint: index,
    property: choice(['translation', 'rotation', 'scale', 'weights']),
  });
  const angle = object({ ...more, joint: index, property: choice(['angle']), axis });
  return variant('property', { angle, translation: plain, rotation: plain, scale: plain, weights: plain });
}

const clipFields = {
  name: string,
  duration: time,
  loop: optional(tuple(time, 2)),
  speed: number(0.01, 10),
  ease: choice(EASES),
};
const clip = object({
  ...clipFields,
  keys: asset,
  channels: array(targetWith({ curve })),
  camera: optional(object({ keys: asset, curve: object({ ...curveFields, size: choice([8]) }) })),
  gltf,
});

const lightFields = { color: optional(color), intensity: optional(number(0, LARGEST)) };
const light = variant('type', {
  directional: object({ type: choice(['directional']), direction: axis, ...lightFields }),
  point: object({
    type: choice(['point']),
    position: vector,
    range: optional(positive(LARGEST)),
    ...lightFields,
  }),
});

const musicFields = { start: signedTime, volume: fraction };
const renderingFields = {
  shading: choice(SHADINGS),
  exposure: number(0, LARGEST),
  showsEnvironment: boolean,
};
const backdropFields = { color, floor: boolean, shadows: boolean };

const nameOrNull: Schema<string | null> = (given, place, root) =>
  given === null ? null : string(given, place, root);
const namePair = where(tuple(nameOrNull, 2), ([source]) => source !== null, 'two names') as Schema<
  [string, string | null]
>;

/** The fields of a project that hold no joints, parts or clips. */
export const SECTIONS = {
  music: optional(object(musicFields)),
  tempo: object({
    beatsPerMinute: number(1, 10_000),
    beatsPerBar: whole(1, 64),
    firstBeat: signedTime,
    division: whole(0, 64),
  }),
  lighting: object({
    ambient: color,
    lights: where(array(light), ({ length }) => length <= MAX_LIGHTS, `an array of at most ${MAX_LIGHTS}`),
  }),
  rendering: object(renderingFields),
  backdrop: object(backdropFields),
  troupe: object({
    count: whole(1, MAX_MEMBERS),
    formation: choice(FORMATIONS),
    stagger: number(-3600, 3600),
    spacing: positive(10_000),
  }),
  columnMaps: array(
    object({
      name: string,
      columns: array(array(object({ joint: jointIndex, axis, sign: choice([1, -1]) }))),
      secondsPerRow: number(0.001, 3600),
    }),
  ),
  jointMaps: array(object({ skeleton: array(string), joints: array(namePair) })),
};

// As a project holds them. The numbers of joints and channels are bounded by `checkRig` as well as here.
export const PART = object(partFields);
export const MATERIAL = object(materialFields(LARGEST, anything));
export const CLIP = object(clipFields);

export const HEADER = object({ format: choice(['rigstage']), version: count(1) });

/** Each table comes before the fields that index it, so that a fault in it is named as its own. */
export const PROJECT = object({
  name: string,
  pictures: array(file),
  gltf: array(object(gltfFields)),
  joints: array(object({ ...jointFields(LARGEST), gltf })),
  meshes: array(mesh),
  materials: array(object({ ...materialFields(LARGEST, picture), gltf })),
  skins: array(object({ name, joints: array(jointIndex), inverseBinds: data, gltf })),
  parts: array(
    object({
      ...partFields,
      mesh: indexInto('meshes'),
      material: indexInto('materials'),
      skin: optional(indexInto('skins')),
    }),
  ),
  clips: where(array(clip), ({ length }) => length > 0, 'an array of at least 1'),
  sources: optional(array(object({ ...gltfFields, ...sourceFields }))),
  ...SECTIONS,
  music: optional(object({ ...musicFields, file })),
  rendering: optional(object({ ...renderingFields, environment: optional(picture) })),
  backdrop: object({ ...backdropFields, picture: optional(picture) }),
});

export const DRAFT = array(targetWith({ nth: optional(index), value: array(value) }));

const camera = where(
  object({
    projection: choice(['perspective', 'orthographic']),
    eye: vector,
    target: vector,
    fov: where(positive(180), (degrees) => degrees < 180, 'below 180'),
    height: positive(LARGEST),
  }),
  ({ eye, target }) => eye.some((coordinate, i) => coordinate !== target[i]),
  'away from its target',
);

/** Each field falls back by itself, so that a lost camera does not cost the unkeyed pose. */
export const EDITOR_STATE = object({
  mode: orElse(choice(MODES), 'rig' as const),
  tool: orElse(choice(TOOLS), 'select' as const),
  clip: orElse(index, 0),
  playhead: orElse(time, 0),
  selection: orElse(array(index), []),
  draft: orElse(DRAFT, []),
  camera: orElse(camera, undefined),
  settings: optional(readSettings),
});

export type StoredArray = ReturnType<typeof data>;
export type StoredCurve = ReturnType<typeof curve>;
export type StoredShape = ReturnType<typeof shape>;
export type StoredProject = ReturnType<typeof PROJECT>;
export type StoredGltfData = StoredProject['gltf'][number];
