// The shape of project.json and workplace.json. What must agree between fields is left to check-project.ts.
import * as v from 'valibot';
import { RIG_EXTENT } from '../../rig/check/check-extent.ts';
import { HUMANOID_ROLES } from '../../rig/retarget/roles.ts';
import { MAX_LIGHTS } from '../../view/lighting.ts';
import { EASES } from '../curves/curve.ts';
import { MODES, TOOLS } from '../editor-state.ts';
import { FORMATIONS, MOST_MEMBERS } from '../project.ts';
import { readSettings } from '../settings.ts';

export const VERSION = 2;

/** The largest size of any number, and of any time in seconds. */
export const [LARGEST, LATEST] = [RIG_EXTENT.value, RIG_EXTENT.seconds];

const within = (least: number, most: number) => v.pipe(v.number(), v.minValue(least), v.maxValue(most));
const whole = (least: number, most = 2 ** 31) => v.pipe(within(least, most), v.integer());
const above0 = (most: number) => v.pipe(v.number(), v.gtValue(0), v.maxValue(most));
const number = within(-LARGEST, LARGEST);
const fraction = within(0, 1);
const time = within(0, LATEST);
const signedTime = within(-LATEST, LATEST);
const index = whole(0);
const name = v.optional(v.string());
const triple = <Item extends v.GenericSchema<number>>(item: Item) => v.strictTuple([item, item, item]);
const vector = triple(number);
const direction = v.pipe(
  vector,
  v.check((axis) => Math.fround(Math.hypot(...axis) ** 2) > 0, 'of some length other than 0'),
);
const color = triple(fraction);

/** The path of a file in the zip. */
const asset = v.string();
const span = v.object({ file: asset, at: index, count: index });
/** A whole file, or a stretch of a bundle. */
const array = v.lazy((given) => (typeof given === 'string' ? asset : span));
const file = v.object({ name: v.string(), bytes: array });

const gltfData = v.object({ json: v.string(), pictures: v.optional(v.array(index)) });
const gltf = v.optional(index);

const joint = v.object({
  name: v.string(),
  parent: whole(-1),
  translation: vector,
  rotation: v.strictTuple([number, number, number, number]),
  scale: vector,
  weights: v.optional(v.array(number)),
  role: v.optional(v.picklist(HUMANOID_ROLES)),
  gltf,
});

const wrap = v.picklist(['repeat', 'mirror', 'clamp']);
const filter = v.picklist(['linear', 'nearest']);

// Each of the `…Fields` is the same in a project as in its file. The file adds indices and paths in place of objects.
const textureFields = {
  uvSet: index,
  transform: v.optional(v.strictTuple([number, number, number, number, number, number])),
  wrap: v.strictTuple([wrap, wrap]),
  magnify: filter,
  minify: v.optional(filter),
  mipmaps: v.optional(v.picklist([...filter.options, 'none'])),
};
const texture = v.object({ ...textureFields, picture: index });

const materialFields = {
  name,
  color,
  opacity: fraction,
  texture: v.optional(v.object(textureFields)),
  specular: color,
  shininess: number,
  emissive: vector,
  emissiveTexture: v.optional(v.object(textureFields)),
  unlit: v.boolean(),
  alpha: v.picklist(['opaque', 'mask', 'blend']),
  cutoff: number,
  twoSided: v.boolean(),
  transmission: v.optional(fraction),
};

const partFields = { joint: index, offset: vector, stretch: triple(v.pipe(number, v.notValue(0))) };

const shape = v.object({
  name,
  positions: v.optional(array),
  normals: v.optional(array),
  attributes: v.optional(v.record(v.string(), array)),
});
const mesh = v.object({
  ...shape.entries,
  positions: array,
  indices: v.optional(array),
  uvs: v.optional(v.array(array)),
  colors: v.optional(array),
  influences: v.optional(v.object({ joints: array, weights: array })),
  targets: v.optional(v.array(shape)),
  gltf,
});

const curve = v.object({
  keys: v.optional(asset),
  count: whole(1),
  size: whole(1),
  times: index,
  values: index,
  eases: index,
  slopes: v.optional(index),
});

const targeted = <More extends v.ObjectEntries>(more: More) =>
  v.variant('property', [
    v.object({ ...more, joint: index, property: v.literal('angle'), axis: direction }),
    v.object({
      ...more,
      joint: index,
      property: v.picklist(['translation', 'rotation', 'scale', 'weights']),
    }),
  ] as const);

const clipFields = {
  name: v.string(),
  duration: time,
  loop: v.optional(v.strictTuple([time, time])),
  speed: within(0.01, 10),
  ease: v.picklist(EASES),
};
const clip = v.object({
  ...clipFields,
  keys: asset,
  channels: v.array(targeted({ curve })),
  camera: v.optional(v.object({ keys: asset, curve: v.object({ ...curve.entries, size: v.literal(8) }) })),
  gltf,
});

const glow = { color: v.optional(color), intensity: v.optional(within(0, LARGEST)) };
const light = v.variant('type', [
  v.object({ type: v.literal('directional'), direction, ...glow }),
  v.object({ type: v.literal('point'), position: vector, range: v.optional(above0(LARGEST)), ...glow }),
]);

const musicFields = { start: signedTime, volume: fraction };
const backdropFields = { color, floor: v.boolean(), shadows: v.boolean() };

/** The fields of a project that hold no joints, parts or clips. */
export const SECTIONS = {
  music: v.optional(v.object(musicFields)),
  tempo: v.object({
    beatsPerMinute: within(1, 10_000),
    beatsPerBar: whole(1, 64),
    firstBeat: signedTime,
    division: whole(0, 64),
  }),
  lighting: v.object({ ambient: color, lights: v.pipe(v.array(light), v.maxLength(MAX_LIGHTS)) }),
  backdrop: v.object(backdropFields),
  troupe: v.object({
    count: whole(1, MOST_MEMBERS),
    formation: v.picklist(FORMATIONS),
    stagger: within(-3600, 3600),
    spacing: above0(10_000),
  }),
  columnMaps: v.array(
    v.object({
      name: v.string(),
      columns: v.array(v.array(v.object({ joint: index, axis: direction, sign: v.picklist([1, -1]) }))),
      secondsPerRow: within(0.001, 3600),
    }),
  ),
  jointMaps: v.array(
    v.object({
      skeleton: v.array(v.string()),
      joints: v.array(v.strictTuple([v.string(), v.nullable(v.string())])),
    }),
  ),
};

/** As a project holds them. The numbers of joints and channels are bounded by `checkRig` as well as here. */
export const [PART, MATERIAL, CLIP] = [v.object(partFields), v.object(materialFields), v.object(clipFields)];

export const HEADER = v.object({ format: v.literal('rigstage'), version: whole(1) });

export const PROJECT = v.object({
  name: v.string(),
  ...SECTIONS,
  music: v.optional(v.object({ ...musicFields, file })),
  backdrop: v.object({ ...backdropFields, picture: v.optional(index) }),
  joints: v.array(joint),
  parts: v.array(v.object({ ...partFields, mesh: index, material: index, skin: v.optional(index) })),
  clips: v.pipe(v.array(clip), v.minLength(1)),
  sources: v.optional(
    v.array(
      v.object({
        ...gltfData.entries,
        name: v.string(),
        leftOut: v.array(v.string()),
        motionOnly: v.optional(v.boolean()),
      }),
    ),
  ),
  meshes: v.array(mesh),
  materials: v.array(
    v.object({ ...materialFields, texture: v.optional(texture), emissiveTexture: v.optional(texture), gltf }),
  ),
  skins: v.array(v.object({ name, joints: v.array(index), inverseBinds: array, gltf })),
  gltf: v.array(gltfData),
  pictures: v.array(file),
});

export const DRAFT = v.array(targeted({ nth: v.optional(index), value: v.array(number) }));

const camera = v.pipe(
  v.object({
    projection: v.picklist(['perspective', 'orthographic']),
    eye: vector,
    target: vector,
    fov: v.pipe(above0(180), v.notValue(180)),
    height: above0(LARGEST),
  }),
  v.check(({ eye, target }) => eye.some((value, axis) => value !== target[axis])),
);

/** A field that is wrong falls back by itself, so that a lost camera does not cost the unkeyed pose. */
export const WORKPLACE = v.object({
  mode: v.fallback(v.picklist(MODES), 'rig'),
  tool: v.fallback(v.picklist(TOOLS), 'select'),
  clip: v.fallback(index, 0),
  playhead: v.fallback(time, 0),
  selection: v.fallback(v.array(index), []),
  draft: v.fallback(DRAFT, []),
  camera: v.fallback(v.optional(camera), undefined),
  settings: v.optional(v.pipe(v.unknown(), v.transform(readSettings))),
});

export type StoredArray = v.InferOutput<typeof array>;
export type StoredCurve = v.InferOutput<typeof curve>;
export type StoredGltfData = v.InferOutput<typeof gltfData>;
export type StoredShape = v.InferOutput<typeof shape>;
export type StoredTexture = v.InferOutput<typeof texture>;
export type StoredProject = v.InferOutput<typeof PROJECT>;
