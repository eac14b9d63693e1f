import { memoize } from '../../rig/memoize.ts';
import { type KeyRange, pickRanges } from '../keys/key-runs.ts';
import type { Channel } from '../project.ts';
import { hasOneEase, keyAfter, keyFrom, LINEAR } from './curve.ts';

/** Seconds of a clip. */
export type Span = readonly [start: number, end: number];

/** Keys on each side of a span that shape it: its neighbour, and the one that sets the neighbour's slope. */
const MARGIN = 2;

/** Which keys of a curve an excerpt has. It serves every curve with the same times. */
interface Cut {
  readonly ranges: readonly KeyRange[];
  readonly name: string;
  readonly times: Float32Array;
}

const cutOf = memoize((spans: readonly Span[]) =>
  memoize((times: Float32Array): Cut => {
    const ranges: KeyRange[] = [];
    let done = 0;
    for (const [start, end] of spans) {
      const first = Math.max(keyFrom({ times }, start) - MARGIN, done);
      done = Math.max(Math.min(keyAfter({ times }, end) + MARGIN, times.length), done);
      ranges.push([first, done]);
    }
    const kept = new Float32Array(ranges.reduce((sum, [first, end]) => sum + end - first, 0));
    let row = 0;
    for (const [first, end] of ranges) {
      kept.set(times.subarray(first, end), row);
      row += end - first;
    }
    return { ranges, name: ranges.join(), times: kept };
  }),
);

/** So that the stage is not sent the same keys again while the playhead stays between two. */
const lastExcerpts = new WeakMap<Channel, { readonly name: string; readonly excerpt: Channel }>();

/** A channel with only the keys that it takes to play the same within `spans`, which are in order of their starts. */
export function excerptOf(channel: Channel, spans: readonly Span[]): Channel {
  const { curve, property } = channel;
  const { ranges, name, times } = cutOf(spans)(curve.times);
  if (times.length === curve.times.length) return channel;
  // Among other eases, a rotation's linear spans play as cubics. Alone in an excerpt, they would play as slerps.
  if (property === 'rotation' && !hasOneEase(curve.eases) && curve.eases.includes(LINEAR)) return channel;
  const last = lastExcerpts.get(channel);
  if (last?.name === name) return last.excerpt;
  const excerpt = { ...channel, curve: pickRanges(curve, ranges, times) };
  lastExcerpts.set(channel, { name, excerpt });
  return excerpt;
}
