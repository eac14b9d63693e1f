import { timeBeside } from '../curves/curve.ts';
import type { Channel } from '../project.ts';

/** Seconds. Undefined where there is no such time. */
type Neighbours = Record<'before' | 'after', number | undefined>;

/** Where keys are closer than this many seconds, as in motion capture, a ghost at the next would hide behind the figure. */
const LEAST_GAP = 0.15;

/** The nearest times before and after `time` at which any of the channels has a key. */
export function posesAround(channels: readonly Channel[], time: number): Neighbours {
  const [before, after] = ([-1, 1] as const).map((way) =>
    timeBeside(
      channels.map(({ curve }) => curve),
      time,
      way,
    ),
  );
  return { before: before > -Infinity ? before : undefined, after: after < Infinity ? after : undefined };
}

/** The times that an onion skin shows: the keys on either side. */
export function ghostTimes(channels: readonly Channel[], time: number): Neighbours {
  const keys = posesAround(channels, time);
  const on = (side: keyof Neighbours, way: number): number | undefined => {
    const key = keys[side];
    const beyond = key === undefined ? undefined : posesAround(channels, key)[side];
    return beyond !== undefined && Math.abs(beyond - time) < LEAST_GAP ? time + way * LEAST_GAP : key;
  };
  return { before: on('before', -1), after: on('after', 1) };
}
