// The lab's results in plain words.
import type { BackendName } from '../../../index.ts';
import { BACKEND_TITLES } from '../../backend-titles.ts';
import { formatCount, formatMeasure } from '../../count.ts';
import type { Message } from '../../message.ts';
import { type SafeCount, SLOWEST } from '../method/back-off.ts';
import { TOLERANCE } from '../method/difference.ts';
import type { SweepRow } from '../method/sweep.ts';
import { MAX_MEMBERS } from '../settings.ts';
import type { CrowdMix } from '../stage/crowd-mix.ts';
import type { CapacityResult, CompareResult, LiveResult, SplitResult } from './results.ts';

/** Medians within this factor of each other are a tie. */
const TIE = 1.1;
/** Shares of differing pixels up to which pictures count as the same, and as nearly so. */
const [SAME, NEARLY] = [0.005, 0.05];

export interface Summary {
  readonly headline: string;
  readonly detail: string;
}

export interface Advantage {
  /** None in a tie. */
  readonly winner: BackendName | undefined;
  /** The slower median over the faster. */
  readonly ratio: number;
}

type Named = Pick<CrowdMix, 'nouns'>;

/** The page's clock can be too coarse to see a short time at all. */
export function formatTime(time: number | undefined): string {
  return time !== undefined && time < 0.05 ? '<0.1 ms' : formatMeasure(time, 'ms');
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.0001 ? '<0.01%' : `${Number((100 * share).toFixed(2))}%`;
}

function members(count: number, { nouns }: Named): string {
  return `${formatCount(count)} ${nouns[count === 1 ? 0 : 1]}`;
}

export function backOffMessage(
  { count, frameTime }: SafeCount,
  goal: number,
  mix: Named,
): Message | undefined {
  if (count >= goal) return undefined;
  return {
    kind: 'warning',
    title: `Stopped at ${members(count, mix)}, short of ${formatCount(goal)}`,
    lines: [
      `A frame already takes ${formatTime(frameTime)}. The lab keeps frames to about ${SLOWEST} ms, so that this device does not hang.`,
    ],
  };
}

export function slowdownMessage(frameTime: number): Message {
  return {
    kind: 'warning',
    title: `Frames slowed to ${formatTime(frameTime)}`,
    lines: ['The lab reset the view and checked the count again, so that this device does not hang.'],
  };
}

export function liveSummary({ backend, stats }: LiveResult, fps: number, mix: Named): Summary {
  const budget = 1000 / fps;
  const isAlike = formatTime(stats.frameTime) === formatTime(budget);
  const verdict = isAlike ? 'just' : stats.frameTime < budget ? 'within' : 'over';
  const isCapped = verdict === 'within' && stats.fps * stats.frameTime < 1000 / 2;
  const cap = isCapped ? ' The display limits the rate, so there is room for more.' : '';
  const seen = stats.visible < stats.members ? `, ${formatCount(stats.visible)} in view,` : '';
  return {
    headline: `${BACKEND_TITLES[backend]} draws ${members(stats.members, mix)}${seen} at ${formatMeasure(stats.fps, 'fps')}`,
    detail: `A frame takes ${formatTime(stats.frameTime)}: ${verdict} the ${formatTime(budget)} that ${fps} fps allows.${cap}`,
  };
}

export function capacitySummary({ backend, count, fps, timing, size }: CapacityResult, mix: Named): Summary {
  const title = BACKEND_TITLES[backend];
  const measured = `A frame of ${size.join(' × ')} pixels takes ${formatTime(timing.median)}, and ${fps} fps allows ${formatTime(1000 / fps)}.`;
  if (count === 0) {
    return {
      headline: `Even ${members(1, mix)} misses ${fps} fps on ${title}`,
      detail: `${measured} Try a smaller window, or antialiasing off.`,
    };
  }
  const isLimit = count === MAX_MEMBERS;
  return {
    headline: `${title} holds ${fps} fps with ${isLimit ? 'all' : count > 1 ? 'up to' : 'just'} ${members(count, mix)}`,
    detail: isLimit ? `${measured} The lab goes no higher.` : measured,
  };
}

/** Undefined unless both back ends were timed. */
export function advantageOf({ timings: { webgpu, webgl2 } }: SweepRow): Advantage | undefined {
  if (!webgpu || !webgl2) return undefined;
  const ratio = Math.max(webgpu.median, webgl2.median) / Math.min(webgpu.median, webgl2.median);
  const faster = webgpu.median < webgl2.median ? 'webgpu' : 'webgl2';
  return { winner: ratio > TIE ? faster : undefined, ratio };
}

/** Judges by the largest count that every back end drew. Undefined before there is one. */
export function compareSummary({ backends, rows, complete }: CompareResult, mix: Named): Summary | undefined {
  const row = rows.findLast(({ timings }) => backends.every((backend) => timings[backend]));
  if (!row) return undefined;
  const crowd = members(row.count, mix);
  const times = backends.map(
    (backend) => `${formatTime(row.timings[backend]?.median)} on ${BACKEND_TITLES[backend]}`,
  );
  const notes = [`The median frame takes ${times.join(' and ')}.`];
  const advantage = advantageOf(row);
  for (const backend of backends) {
    const title = BACKEND_TITLES[backend];
    const wins = rows.filter((other) => advantageOf(other)?.winner === backend);
    const counts = wins.map(({ count }, index) =>
      index === wins.length - 1 ? members(count, mix) : formatCount(count),
    );
    if (wins.length > 0 && backend !== advantage?.winner)
      notes.push(`${title} is faster with ${new Intl.ListFormat('en').format(counts)}.`);
    const last: SweepRow = rows.findLast(({ timings }) => timings[backend]) ?? row;
    if (last !== row) notes.push(`Only ${title} could go on to ${formatCount(last.count)}.`);
  }
  if (!complete) notes.push('Larger counts were not timed.');
  const headline = !advantage
    ? `Only ${BACKEND_TITLES[backends[0]]} works here, and was timed up to ${crowd}`
    : advantage.winner
      ? `${BACKEND_TITLES[advantage.winner]} is ${advantage.ratio.toFixed(1)} times as fast with ${crowd}`
      : `WebGPU and WebGL2 are about as fast with ${crowd}`;
  return { headline, detail: notes.join(' ') };
}

export function splitSummary({ share, count }: SplitResult, mix: Named): Summary {
  const likeness =
    share <= SAME ? 'the same picture' : share <= NEARLY ? 'nearly the same picture' : 'different pictures';
  return {
    headline: `WebGPU and WebGL2 draw ${likeness}`,
    detail: `With ${members(count, mix)}, ${formatShare(share)} of the pixels differ by more than ${TOLERANCE}/255.`,
  };
}
