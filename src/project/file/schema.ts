// The shape of project.json and workplace.json. What must agree between fields is left to checkRig.
import * as v from 'valibot';
import { MAX_LIGHTS } from '../../rig/lighting.ts';
import { EASES } from '../curve.ts';
import { FORMATIONS, MOST_MEMBERS } from '../project.ts';
import { MODES, TOOLS } from '../workplace.ts';

const number = v.pipe(v.number(), v.finite());
const within = (least: number, most = Number.MAX_VALUE) =>
  v.pipe(number, v.minValue(least), v.maxValue(most));
const positive = v.pipe(number, v.gtValue(0));
const whole = (least: number, most?: number) => v.pipe(within(least, most), v.integer());
const index = whole(0);
const triple = <Item extends v.GenericSchema<number>>(item: Item) => v.strictTuple([item, item, item]);
const vector = triple(number);
const direction = v.pipe(
  vector,
  v.check((axis) => Math.hypot(...axis) > 0, 'a direction cannot be 0, 0, 0'),
);
const color = triple(within(0, 1));
/** The path of a file in the zip. */
const asset = v.string();
const file = v.object({ name: v.string(), bytes: asset });

const wrap = v.picklist(['repeat', 'mirror', 'clamp']);
const texture = v.object({
  picture: index,
  uvSet: index,
  transform: v.optional(v.strictTuple([number, number, number, number, number, number])),
  wrap: v.strictTuple([wrap, wrap]),
  magnify: v.picklist(['linear', 'nearest']),
});

const material = v.object({
  color,
  opacity: number,
  texture: v.optional(texture),
  specular: color,
  shininess: number,
  emissive: vector,
  emissiveTexture: v.optional(texture),
  unlit: v.boolean(),
  alpha: v.picklist(['opaque', 'mask', 'blend']),
  cutoff: number,
  twoSided: v.boolean(),
});

const mesh = v.object({
  positions: asset,
  indices: v.optional(asset),
  normals: v.optional(asset),
  uvs: v.optional(v.array(asset)),
  colors: v.optional(asset),
  influences: v.optional(v.object({ joints: asset, weights: asset })),
  targets: v.optional(v.array(v.object({ positions: v.optional(asset), normals: v.optional(asset) }))),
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
  v.union([
    v.object({ joint: index, property: v.literal('angle'), axis: direction, ...more }),
    v.object({
      joint: index,
      property: v.picklist(['translation', 'rotation', 'scale', 'weights']),
      ...more,
    }),
  ]);

const clip = v.object({
  name: v.string(),
  duration: within(0),
  keys: asset,
  channels: v.array(targeted({ curve })),
  camera: v.optional(v.object({ keys: asset, curve: v.object({ ...curve.entries, size: v.literal(8) }) })),
  loop: v.optional(v.strictTuple([within(0), within(0)])),
  speed: positive,
  ease: v.picklist(EASES),
});

const glow = { color: v.optional(color), intensity: v.optional(within(0)) };
const light = v.variant('type', [
  v.object({ type: v.literal('directional'), direction, ...glow }),
  v.object({ type: v.literal('point'), position: vector, range: v.optional(positive), ...glow }),
]);

export const HEADER = v.object({ format: v.literal('rigstage'), version: whole(1) });

export const PROJECT = v.object({
  name: v.string(),
  joints: v.array(
    v.object({
      name: v.string(),
      parent: whole(-1),
      translation: vector,
      rotation: v.strictTuple([number, number, number, number]),
      scale: vector,
      weights: v.optional(v.array(number)),
    }),
  ),
  parts: v.array(
    v.object({
      joint: index,
      mesh: index,
      material: index,
      skin: v.optional(index),
      offset: vector,
      stretch: triple(v.pipe(number, v.notValue(0))),
    }),
  ),
  clips: v.pipe(v.array(clip), v.minLength(1)),
  music: v.optional(v.object({ file, start: number, volume: within(0, 1) })),
  tempo: v.object({
    beatsPerMinute: positive,
    beatsPerBar: positive,
    firstBeat: number,
    division: within(0),
  }),
  lighting: v.object({ ambient: color, lights: v.pipe(v.array(light), v.maxLength(MAX_LIGHTS)) }),
  backdrop: v.object({ color, picture: v.optional(index), floor: v.boolean(), shadows: v.boolean() }),
  troupe: v.object({
    count: whole(1, MOST_MEMBERS),
    formation: v.picklist(FORMATIONS),
    stagger: number,
    spacing: positive,
  }),
  columnMaps: v.array(
    v.object({
      name: v.string(),
      columns: v.array(v.array(v.object({ joint: index, axis: direction, sign: v.picklist([1, -1]) }))),
      secondsPerRow: positive,
    }),
  ),
  meshes: v.array(mesh),
  materials: v.array(material),
  skins: v.array(v.object({ joints: v.array(index), inverseBinds: asset })),
  pictures: v.array(file),
});

export const WORKPLACE = v.object({
  mode: v.picklist(MODES),
  tool: v.picklist(TOOLS),
  clip: index,
  playhead: within(0, 1e9),
  selection: v.array(index),
  draft: v.array(targeted({ nth: v.optional(index), value: v.array(number) })),
  camera: v.optional(
    v.object({
      projection: v.picklist(['perspective', 'orthographic']),
      eye: vector,
      target: vector,
      fov: v.pipe(positive, v.ltValue(180)),
      height: positive,
    }),
  ),
});

export type StoredCurve = v.InferOutput<typeof curve>;
export type StoredTexture = v.InferOutput<typeof texture>;
export type StoredProject = v.InferOutput<typeof PROJECT>;
