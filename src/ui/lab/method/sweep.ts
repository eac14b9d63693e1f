import type { BackendName, FrameProfile } from '../../../index.ts';
import { formatCount } from '../../count.ts';
import { growTowards } from './back-off.ts';
import type { Job, Subject } from './subject.ts';
import { summarise, type Timing } from './timing.ts';

const COUNTS = [1, 10, 100, 300, 1000, 3000, 10_000, 30_000, 100_000, 300_000];
const TURNS = 4;
/** Frames that are drawn and not counted at the start of each turn. */
const WARM_UP = 2;
const FRAMES_A_TURN = { fewest: 5, most: 50 };
/** Milliseconds that a turn of the slowest back end should take. */
const TURN_TIME = 500;

export interface SweepSubject extends Subject {
  readonly backend: BackendName;
}

export interface SweepRow {
  readonly count: number;
  /** A back end that is forecast to be too slow at this count has none. */
  readonly timings: Partial<Record<BackendName, Timing>>;
}

export function sweepCounts(upTo: number): number[] {
  return [...COUNTS.filter((count) => count < upTo), upTo];
}

async function takeTurn(subject: Subject, places: number[], signal: AbortSignal): Promise<FrameProfile[]> {
  const profiles: FrameProfile[] = [];
  for (const place of [...Array<number>(WARM_UP).fill(places[0]), ...places]) {
    signal.throwIfAborted();
    profiles.push(await subject.timeFrame(place));
  }
  await subject.rest();
  return profiles.slice(WARM_UP);
}

/** All subjects draw the same frames. The order swaps each turn, so that a device that is heating up favours none. */
async function timeInterleaved(
  subjects: readonly SweepSubject[],
  slowest: number,
  job: Job,
): Promise<SweepRow['timings']> {
  const { fewest, most } = FRAMES_A_TURN;
  const frames = Math.min(Math.max(Math.floor(TURN_TIME / slowest), fewest), most);
  const records = subjects.map((subject) => ({ subject, profiles: [] as FrameProfile[] }));
  for (let turn = 0; turn < TURNS; turn++) {
    job.report({ text: `turn ${turn + 1} of ${TURNS}`, share: turn / TURNS });
    const places = Array.from({ length: frames }, (_, frame) => (turn + frame / frames) / TURNS);
    for (const { subject, profiles } of turn % 2 === 0 ? records : records.toReversed())
      profiles.push(...(await takeTurn(subject, places, job.signal)));
  }
  return Object.fromEntries(records.map(({ subject, profiles }) => [subject.backend, summarise(profiles)]));
}

/** Times the subjects at rising counts. A subject that cannot reach a count safely is left out of the larger ones. */
export async function* sweep(
  subjects: readonly SweepSubject[],
  counts: readonly number[],
  job: Job,
): AsyncGenerator<SweepRow> {
  const running = new Set(subjects);
  for (const [index, count] of counts.entries()) {
    const report: Job['report'] = ({ text, share = 0 }) =>
      job.report({ text: `Timing ${formatCount(count)}: ${text}`, share: (index + share) / counts.length });
    let slowest = 0;
    for (const subject of running) {
      const safe = await growTowards(subject, count, {
        ...job,
        report: () => report({ text: 'warming up' }),
      });
      await subject.rest();
      if (safe.count < count) running.delete(subject);
      else slowest = Math.max(slowest, safe.frameTime);
    }
    yield {
      count,
      timings: running.size > 0 ? await timeInterleaved([...running], slowest, { ...job, report }) : {},
    };
  }
}
