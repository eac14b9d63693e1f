import { memoize } from '../../rig/memoize.ts';

/**
 * How a curve goes from a key to the next: holds, goes straight, starts and stops gently, flows through
 * without overshooting, or follows the stored slopes.
 */
export const EASES = ['step', 'linear', 'ease', 'smooth', 'handles'] as const;
export type Ease = (typeof EASES)[number];
export const [STEP, LINEAR, , SMOOTH, HANDLES] = EASES.keys();

/** Editable keys, at least one. The arrays are shared between versions of a project, and never written to. */
export interface Curve {
  /** Seconds, never decreasing. */
  readonly times: Float32Array;
  /** The same count of numbers for each key. */
  readonly values: Float32Array;
  /** An index into `EASES` for each key, for the span that it begins. */
  readonly eases: Uint8Array;
  /** For each key, the slopes coming in and then those going out, per second. All 0 when left out. */
  readonly slopes?: Float32Array;
}

/** Times this close, in seconds, are the same key. */
export const SAME_TIME = 1e-4;

/** Whether all of a curve's keys have one ease. The last key's counts for nothing, as it begins no span. */
export const hasOneEase = memoize((eases: Curve['eases']): boolean => {
  const [first] = eases;
  for (let key = eases.length - 2; key > 0; key--) if (eases[key] !== first) return false;
  return true;
});

/** How many numbers make one value. */
export function sizeOfKey({ times, values }: Curve): number {
  return values.length / times.length;
}

/** The first key at or after `time`; the count of keys when there is none. */
export function keyFrom({ times }: Pick<Curve, 'times'>, time: number): number {
  const earliest = Math.fround(time) - SAME_TIME;
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < earliest) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The first key strictly after `time`; the count of keys when there is none. */
export function keyAfter(curve: Pick<Curve, 'times'>, time: number): number {
  let key = keyFrom(curve, time);
  while (curve.times[key] <= Math.fround(time) + SAME_TIME) key++;
  return key;
}

/** Whether two arrays hold the same. Channels that were keyed together have the same times. */
export function sameNumbers<Numbers extends Float32Array | Uint32Array>(a: Numbers, b: Numbers): boolean {
  if (a === b) return true;
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** The key at `time`, or -1. */
export function keyAt(curve: Curve, time: number): number {
  const key = keyFrom(curve, time);
  return curve.times[key] <= Math.fround(time) + SAME_TIME ? key : -1;
}

export function endOf({ times }: Curve): number {
  return times[times.length - 1];
}

/** The time of the curves' nearest key strictly before (-1) or after (1) `time`; infinite when there is none. */
export function timeBeside(curves: readonly Curve[], time: number, way: -1 | 1): number {
  let best = Infinity;
  for (const curve of curves) {
    const key = way < 0 ? keyFrom(curve, time) - 1 : keyAfter(curve, time);
    best = Math.min(best, way * (curve.times[key] ?? way * Infinity));
  }
  return way * best;
}
