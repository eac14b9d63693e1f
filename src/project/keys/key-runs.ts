// Edits that cut a curve into runs of neighbouring keys, and join these anew.
import { type Curve, SAME_TIME, sizeOfKey } from '../curves/curve.ts';

/** Neighbouring keys of a curve, up to but not including `end`. */
interface Run {
  readonly curve: Curve;
  readonly first: number;
  end: number;
}

function extend(runs: Run[], curve: Curve, first: number, end: number): void {
  const last = runs.at(-1);
  if (last?.curve === curve && last.end === first) last.end = end;
  else if (end > first) runs.push({ curve, first, end });
}

/** One curve of all the runs, of which there is at least one. `newTimes` are its times, if they are known. */
function join(runs: readonly Run[], newTimes?: Float32Array): Curve {
  const size = sizeOfKey(runs[0].curve);
  const count = runs.reduce((sum, { first, end }) => sum + end - first, 0);
  const times = newTimes ?? new Float32Array(count);
  const values = new Float32Array(count * size);
  const eases = new Uint8Array(count);
  const slopes = runs.some(({ curve }) => curve.slopes) && new Float32Array(2 * values.length);
  let row = 0;
  for (const { curve, first, end } of runs) {
    if (!newTimes) times.set(curve.times.subarray(first, end), row);
    eases.set(curve.eases.subarray(first, end), row);
    values.set(curve.values.subarray(first * size, end * size), row * size);
    if (slopes && curve.slopes)
      slopes.set(curve.slopes.subarray(2 * first * size, 2 * end * size), 2 * row * size);
    row += end - first;
  }
  return { times, values, eases, ...(slopes && { slopes }) };
}

/** Only these keys, given in rising order. Undefined for none. */
export function pickKeys(curve: Curve, keys: Iterable<number>): Curve | undefined {
  const runs: Run[] = [];
  for (const key of keys) extend(runs, curve, key, key + 1);
  return runs.length > 0 ? join(runs) : undefined;
}

/** Keys from the first up to but not including the second. */
export type KeyRange = readonly [first: number, end: number];

/** Only the keys of these ranges, which rise, do not overlap, and hold at least one. `times` are theirs. */
export function pickRanges(curve: Curve, ranges: readonly KeyRange[], times: Float32Array): Curve {
  const runs: Run[] = [];
  for (const [first, end] of ranges) extend(runs, curve, first, end);
  return join(runs, times);
}

/** Undefined when no key is left. */
export function removeKeys(curve: Curve, keys: Iterable<number>): Curve | undefined {
  const runs: Run[] = [];
  let next = 0;
  for (const key of Uint32Array.from(keys).sort()) {
    extend(runs, curve, next, key);
    next = key + 1;
  }
  extend(runs, curve, next, curve.times.length);
  return runs.length > 0 ? join(runs) : undefined;
}

/** The keys of both. Where they meet, those of `over` stay. */
export function mergeKeys(under: Curve | undefined, over: Curve): Curve {
  if (!under) return over;
  const runs: Run[] = [];
  const count = under.times.length;
  let old = 0;
  for (let key = 0; key < over.times.length; key++) {
    const first = old;
    while (old < count && under.times[old] < over.times[key] - SAME_TIME) old++;
    extend(runs, under, first, old);
    while (old < count && under.times[old] <= over.times[key] + SAME_TIME) old++;
    extend(runs, over, key, key + 1);
  }
  extend(runs, under, old, count);
  return join(runs);
}

/** Every key at `scale · time + shift`, with the curve's shape kept. `scale` is above 0. */
export function retimeCurve(curve: Curve, scale: number, shift: number): Curve {
  const times = curve.times.map((time) => scale * time + shift);
  return { ...curve, times, ...(curve.slopes && { slopes: curve.slopes.map((slope) => slope / scale) }) };
}

/** A move of some keys that may pass or replace others. It serves every curve that has the same times. */
export interface Reordering {
  readonly times: Float32Array;
  /** Where the moved keys now stand. */
  readonly moved: Uint32Array;
  /** The keys as they were numbered, in their new order. */
  readonly runs: readonly Omit<Run, 'curve'>[];
}

/** Works the move out on a curve whose values are the keys' own numbers. */
export function planMove(times: Float32Array, keys: Uint32Array, scale: number, shift: number): Reordering {
  const numbered = { times, values: new Float32Array(times.length), eases: new Uint8Array(times.length) };
  for (let key = 0; key < times.length; key++) numbered.values[key] = key;
  const lifted = retimeCurve(pickKeys(numbered, keys) as Curve, scale, shift);
  const merged = mergeKeys(removeKeys(numbered, keys), lifted);
  const runs: Run[] = [];
  const moved = new Uint32Array(keys.length);
  const order = merged.values;
  for (let row = 0, start = 0, found = 0; row < order.length; row++) {
    if (order[row] === keys[found]) moved[found++] = row;
    if (order[row + 1] === order[row] + 1) continue;
    extend(runs, numbered, order[start], order[row] + 1);
    start = row + 1;
  }
  return { times: merged.times, moved, runs };
}

export function reorderKeys(curve: Curve, { times, runs }: Reordering): Curve {
  const isInOrder = runs.length === 1 && times.length === curve.times.length;
  if (isInOrder) return { ...curve, times };
  return join(
    runs.map(({ first, end }) => ({ curve, first, end })),
    times,
  );
}
