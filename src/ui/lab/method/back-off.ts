import { formatCount } from '../../count.ts';
import type { Job, Subject } from './subject.ts';

/** Milliseconds a frame that the lab aims to stay under. Drivers reset a GPU after about two seconds. */
export const SLOWEST = 250;
/** The most by which one step multiplies the count. */
export const GROWTH = 4;
/** A step up that is smaller than this factor is not worth taking, nor an excess worth a step down. */
const SLACK = 1.2;
/** Below this count a frame is mostly fixed cost, which a forecast would count as the members' cost. */
const FEW = 16;

export interface SafeCount {
  readonly count: number;
  /** Milliseconds at that count. */
  readonly frameTime: number;
}

/** A first frame can be slow for its uploads, so one that would hold back the next step is tried again. */
async function quickestFrame(subject: Subject, signal: AbortSignal): Promise<number> {
  let quickest = Infinity;
  for (let tries = 0; tries < 3 && quickest > SLOWEST / GROWTH; tries++) {
    signal.throwIfAborted();
    quickest = Math.min(quickest, (await subject.timeFrame()).frameTime);
  }
  return quickest;
}

/**
 * Brings the crowd as near to `goal` as is safe. Each step is timed, and the next is forecast from it as if
 * time grew in proportion to count. A crowd that is already too slow shrinks.
 */
export async function growTowards(
  subject: Subject,
  goal: number,
  { signal, report }: Job,
): Promise<SafeCount> {
  let ceiling = goal;
  let count = Math.min(Math.max(subject.count, 1), goal);
  for (;;) {
    signal.throwIfAborted();
    report({ text: `Trying ${formatCount(count)} of ${formatCount(goal)}…` });
    await subject.setCount(count, signal);
    const frameTime = await quickestFrame(subject, signal);
    const fits = Math.floor((count * SLOWEST) / frameTime);
    if (frameTime > SLACK * SLOWEST && count > 1) {
      ceiling = count = Math.max(fits, 1);
      continue;
    }
    const safe = count < FEW && frameTime <= SLOWEST ? Math.max(fits, 2 * count) : fits;
    const next = Math.min(ceiling, GROWTH * count, safe);
    if (next <= count || (next < ceiling && next < SLACK * count)) return { count, frameTime };
    count = next;
  }
}
