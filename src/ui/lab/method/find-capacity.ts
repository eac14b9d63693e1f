import type { FrameProfile } from '../../../index.ts';
import { formatCount } from '../../count.ts';
import { GROWTH } from './back-off.ts';
import type { Job, Subject } from './subject.ts';
import { summarise, type Timing } from './timing.ts';

/** An odd number, so that a majority of them decides on which side of the budget the median lies. */
const FRAMES = 15;
/** The search ends when a count that misses is within this factor of one that holds. */
const PRECISION = 1.05;

export interface Capacity {
  /** 0 if even one member misses the rate. */
  readonly count: number;
  /** At that count, or of one member. */
  readonly timing: Timing;
}

async function timeCount(subject: Subject, budget: number, signal: AbortSignal): Promise<Timing> {
  await subject.timeFrame(0);
  const profiles: FrameProfile[] = [];
  let missed = 0;
  while (missed < FRAMES / 2 && profiles.length < FRAMES) {
    signal.throwIfAborted();
    const profile = await subject.timeFrame(profiles.length / FRAMES);
    profiles.push(profile);
    if (profile.frameTime > budget) missed++;
  }
  return summarise(profiles);
}

/**
 * The largest count, up to `limit`, whose median frame fits in 1/`fps` seconds. It grows only from a count
 * that holds the rate, so no frame takes more than a few budgets.
 */
export async function findCapacity(
  subject: Subject,
  fps: number,
  limit: number,
  job: Job,
): Promise<Capacity> {
  const budget = 1000 / fps;
  let best: Capacity | undefined;
  let missing = Infinity;
  for (let count = 1; ; ) {
    job.signal.throwIfAborted();
    const known = best ? ` ${formatCount(best.count)} held.` : '';
    job.report({ text: `Trying ${formatCount(count)} at ${fps} fps…${known}` });
    await subject.setCount(count, job.signal);
    const timing = await timeCount(subject, budget, job.signal);
    if (timing.median <= budget) best = { count, timing };
    else missing = count;
    if (!best) return { count: 0, timing };
    if (best.count === limit || missing <= Math.max(best.count + 1, PRECISION * best.count)) return best;
    count =
      missing === Infinity ? Math.min(GROWTH * count, limit) : Math.round(Math.sqrt(best.count * missing));
  }
}
