import { memoize } from '../../rig/memoize.ts';
import { sampleCurve } from '../curves/compile-curve.ts';
import { type Curve, keyAfter, keyAt, keyFrom, SAME_TIME, sameNumbers, sizeOfKey } from '../curves/curve.ts';
import { slopeWithin } from '../curves/curve-slopes.ts';
import type { Range } from '../playback/playback.ts';
import type { Channel } from '../project.ts';
import { mergeKeys } from './key-runs.ts';

/** Values that differ by less than this share of their size are the same: 32-bit samples round by about 1e-7. */
const ROUNDING = 1e-6;

/** The times within the range, without its ends, at which any of the lists has a key. */
function timesWithin(lists: readonly Float32Array[], [start, end]: Range): number[] {
  const found = new Set<number>();
  for (const times of lists)
    for (let key = keyAfter({ times }, start); times[key] < end - SAME_TIME; key++) found.add(times[key]);
  const sorted = Float32Array.from(found).sort();
  return [...sorted].filter((time, i) => i === 0 || time - sorted[i - 1] > SAME_TIME);
}

/** q and -q are one rotation. This returns the one on the side of `near`. */
export function alignedTo(rotation: number[], near: ArrayLike<number>): number[] {
  return rotation.reduce((dot, value, i) => dot + value * near[i], 0) < 0
    ? rotation.map((value) => -value)
    : rotation;
}

function differsAt(before: Curve, after: Curve, time: number, isRotation: boolean): boolean {
  const [was, sampled] = [sampleCurve(before, time, isRotation), sampleCurve(after, time, isRotation)];
  const now = isRotation ? alignedTo(sampled, was) : sampled;
  const slack = ROUNDING * Math.hypot(...was);
  return was.some((value, i) => Math.abs(value - now[i]) > slack);
}

/** Keys that hold what the curve gives at these times, and ease as it does there. */
export function keysOf(curve: Curve, times: readonly number[], isRotation: boolean): Curve {
  const size = sizeOfKey(curve);
  const values = new Float32Array(size * times.length);
  const eases = new Uint8Array(times.length);
  const slopes = curve.slopes && new Float32Array(2 * values.length);
  for (const [i, time] of times.entries()) {
    const key = Math.max(keyFrom(curve, time) - 1, 0);
    const value = sampleCurve(curve, time, isRotation);
    values.set(isRotation ? alignedTo(value, curve.values.subarray(key * size)) : value, i * size);
    eases[i] = curve.eases[key];
    if (!slopes || !(time > curve.times[key] && time < curve.times[key + 1])) continue;
    const slope = slopeWithin(curve, key, time);
    slopes.set([...slope, ...slope], 2 * i * size);
  }
  return { times: Float32Array.from(times), values, eases, ...(slopes && { slopes }) };
}

/** The channels' lists of times. Those that were keyed together count once. */
const timeLists = memoize((channels: readonly Channel[]): Float32Array[] => {
  const lists: Float32Array[] = [];
  for (const times of new Set(channels.map(({ curve }) => curve.times)))
    if (lists.length === 0 || !sameNumbers(times, lists[lists.length - 1])) lists.push(times);
  return lists;
});

/** The times within the range, without its ends, at which any of the channels has a key. */
export const poseTimesWithin = (channels: readonly Channel[], range: Range): number[] =>
  timesWithin(timeLists(channels), range);

/** `after` is `before` with keys set in the range `edited`. Returns it with the keys added that keep the other poses. */
export type PosePreserver = (before: Curve, after: Curve, edited: Range, isRotation: boolean) => Curve;

/**
 * A pose is what the whole figure shows at a time when any channel has a key. A channel with no key there would
 * change that pose whenever it was keyed nearby, so it then gets a key of the value that it had.
 */
export function createPosePreserver(channels: readonly Channel[]): PosePreserver {
  const posesWithin = memoize((start: number) =>
    memoize((end: number) => poseTimesWithin(channels, [start, end])),
  );

  return (before, after, edited, isRotation) => {
    let [curve, [first, last]] = [after, edited];
    for (;;) {
      // A key shapes two spans on each side, since a smooth curve takes its neighbours' slopes from it.
      const start = curve.times[keyFrom(curve, first) - 2] ?? -Infinity;
      const end = curve.times[keyAfter(curve, last) + 1] ?? Infinity;
      const changed = posesWithin(start)(end).filter(
        (time) =>
          (time < edited[0] || time > edited[1]) &&
          keyAt(curve, time) < 0 &&
          differsAt(before, curve, time, isRotation),
      );
      if (changed.length === 0) return curve;
      curve = mergeKeys(curve, keysOf(before, changed, isRotation));
      [first, last] = [changed[0], changed[changed.length - 1]];
    }
  };
}
