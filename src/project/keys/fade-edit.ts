// Where a clip has a key on every frame, as motion capture does, one changed key would be a twitch. There an edit is
// an offset that fades in and out over the keys around it.
import { quatn as quat } from 'wgpu-matrix';
import type { Joint } from '../../rig/rig.ts';
import { type Curve, keyAt, SAME_TIME } from '../curves/curve.ts';
import type { ProjectClip } from '../project.ts';
import { type ChannelValue, valueAt } from './channels.ts';
import { mergeKeys } from './key-runs.ts';
import { alignedTo, keysOf, poseTimesWithin } from './preserve-poses.ts';

/** Poses within a second: those of a clip that is sampled eight times in one. Poses made by hand are fewer. */
const DENSE = 7;

/** Looks at the second around `time`, or at the clip's first or last. */
function isDenseAt({ channels, duration }: ProjectClip, time: number): boolean {
  const start = Math.max(Math.min(time - 0.5, duration - 1), 0);
  return time <= duration + SAME_TIME && poseTimesWithin(channels, [start, start + 1]).length >= DENSE;
}

export interface Fade {
  /** On each side of the edit. */
  readonly seconds: number;
  /** The clip as it was when the drag began. Offsets from it do not pile up as the drag goes on. */
  readonly base: ProjectClip;
}

/** The times of the keys that an edit at `time` changes. Undefined where it changes only its own. */
export function fadeTimes({ seconds, base }: Fade, time: number): number[] | undefined {
  if (seconds === 0 || !isDenseAt(base, time)) return undefined;
  const around = poseTimesWithin(base.channels, [time - seconds, time + seconds]);
  return [...around.filter((other) => Math.abs(other - time) > SAME_TIME), time].sort((a, b) => a - b);
}

/** `value`, moved by a share of the change from `from` to `to`. A rotation changes in its parent's space. */
function offset(
  value: readonly number[],
  from: readonly number[],
  to: readonly number[],
  share: number,
  isRotation: boolean,
): number[] {
  if (!isRotation) return value.map((number, i) => number + share * (to[i] - from[i]));
  const turn = quat.multiply([...to], quat.inverse([...from]));
  return quat.normalize(quat.multiply(quat.slerp(quat.identity(), turn, share), [...value]));
}

/** The curve with `value` keyed at `time`, and with less and less of that change at the others of `times`. */
export function fadeIntoCurve(
  joints: readonly Joint[],
  curve: Curve,
  { value, ...address }: ChannelValue,
  time: number,
  times: readonly number[],
  { seconds, base }: Fade,
): Curve {
  const isRotation = address.property === 'rotation';
  const missing = times.filter((one) => keyAt(curve, one) < 0);
  const keyed = missing.length > 0 ? mergeKeys(curve, keysOf(curve, missing, isRotation)) : curve;
  const values = keyed.values.slice();
  const from = valueAt(joints, base, address, time);
  for (const one of times) {
    const share = (1 + Math.cos((Math.PI * (one - time)) / seconds)) / 2;
    const faded = offset(valueAt(joints, base, address, one), from, value, share, isRotation);
    const at = keyAt(keyed, one) * value.length;
    values.set(isRotation ? alignedTo(faded, values.subarray(at)) : faded, at);
  }
  return { ...keyed, values };
}
