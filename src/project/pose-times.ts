import { keyFrom, SAME_TIME } from './curve.ts';
import type { Channel } from './project.ts';

/** The nearest times before and after `time` at which any of the channels has a key. */
export function posesAround(channels: readonly Channel[], time: number): { before?: number; after?: number } {
  let [before, after] = [-Infinity, Infinity];
  for (const { curve } of channels) {
    before = Math.max(before, curve.times[keyFrom(curve, time) - 1] ?? -Infinity);
    after = Math.min(after, curve.times[keyFrom(curve, time + 3 * SAME_TIME + time * 2 ** -22)] ?? Infinity);
  }
  return { ...(before > -Infinity && { before }), ...(after < Infinity && { after }) };
}
