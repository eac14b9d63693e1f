import { type Curve, sizeOfKey } from '../curves/curve.ts';
import type { ProjectClip, Target } from '../project.ts';
import { AXES, sameAxis } from './channels.ts';
import { setHandle } from './key-edits.ts';
import { CAMERA, changeLanes, isRotation, type Lane, shapeOf } from './lanes.ts';
import type { Keyed } from './selection-edits.ts';

/** One number of a lane's values, as a line through time. */
export interface Trace {
  readonly lane: Lane;
  readonly component: number;
  /** The traces of a group have one unit, and so share a scale. */
  readonly group: string;
  readonly name: string;
}

const GROUPS = {
  angle: 'Turn',
  rotation: 'Rotation',
  translation: 'Position',
  scale: 'Scale',
  weights: 'Morphs',
};
const CAMERA_PARTS = [
  ...['Eye', 'Target'].flatMap((group) => [...'XYZ'].map((name) => ({ group, name }))),
  { group: 'Lens', name: 'Angle' },
  { group: 'Lens', name: 'Height' },
];

function axisTitle(target: Target): string | undefined {
  if (target.property !== 'angle') return undefined;
  const main = Object.entries(AXES).find(([, axis]) => sameAxis(axis, target.axis));
  return main?.[0].toUpperCase() ?? `(${target.axis.map((part) => Number(part.toFixed(2))).join(', ')})`;
}

export function channelTitle(target: Target): string {
  return [GROUPS[target.property], axisTitle(target)].join(' ').trim();
}

export function tracesOf(clip: ProjectClip, lane: Lane): Trace[] {
  if (lane === CAMERA) return CAMERA_PARTS.map((part, component) => ({ ...part, lane, component }));
  const channel = clip.channels[lane];
  return Array.from({ length: sizeOfKey(channel.curve) }, (_, component) => {
    const name =
      channel.property === 'weights' ? `${component + 1}` : (axisTitle(channel) ?? 'XYZW'[component]);
    return { lane, component, group: GROUPS[channel.property], name };
  });
}

function reshape(clip: ProjectClip, lane: Lane, change: (curve: Curve) => Curve): ProjectClip {
  return changeLanes(clip, (curve, other) => (other === lane ? change(shapeOf(clip, lane)) : curve));
}

/** Sets one number of a quaternion, and scales the others so that its length stays 1. */
function setInRotation(rotation: Float32Array, component: number, wanted: number): void {
  const value = Math.min(Math.max(wanted, -1), 1);
  rotation[component] = 0;
  if (Math.hypot(...rotation) < 1e-6) rotation[component === 3 ? 0 : 3] = 1;
  const scale = Math.sqrt(1 - value * value) / Math.hypot(...rotation);
  for (let i = 0; i < 4; i++) rotation[i] *= scale;
  rotation[component] = value;
}

/** The values that make a picture: a camera's angle in degrees, and its height. */
const LENS_LIMITS: Record<number, readonly [number, number]> = { 6: [1, 170], 7: [1e-6, Infinity] };

/** Adds `amount` to the trace's number in each selected key of its lane. */
export function raiseKeys({ clip, keys }: Keyed, { lane, component }: Trace, amount: number): Keyed {
  if (amount === 0) return { clip, keys };
  const [least, most] = (lane === CAMERA && LENS_LIMITS[component]) || [-Infinity, Infinity];
  const raised = reshape(clip, lane, (curve) => {
    const size = sizeOfKey(curve);
    const values = curve.values.slice();
    for (const key of keys.get(lane) ?? []) {
      const value = values[key * size + component] + amount;
      if (isRotation(clip, lane)) setInRotation(values.subarray(4 * key, 4 * key + 4), component, value);
      else values[key * size + component] = Math.min(Math.max(value, least), most);
    }
    return { ...curve, values };
  });
  return { clip: raised, keys };
}

/** Gives these handles of a key one slope, per second. The first key has none coming in, nor the last going out. */
export function aimHandles(
  clip: ProjectClip,
  { lane, component }: Trace,
  key: number,
  sides: readonly ('in' | 'out')[],
  slope: number,
): ProjectClip {
  return reshape(clip, lane, (curve) =>
    sides
      .filter((side) => (side === 'in' ? key > 0 : key < curve.times.length - 1))
      .reduce((before, side) => setHandle(before, key, side, component, slope), curve),
  );
}
