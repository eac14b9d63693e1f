import { GPUS, type GpuName } from '../configurations.ts';
import type { Turn } from '../page/take-turn.ts';
import { median } from '../statistics.ts';
import { rounded, section, times, whole } from '../tables.ts';
import type { Setup } from './page/scene.ts';

export type Timing = Turn[];

/** The example as it is, beside another version of it. */
export interface Comparison extends Omit<Setup, 'version'> {
  readonly gpu: GpuName;
  readonly view: string;
  readonly rival: 'plain' | 'three';
  readonly ours: Timing;
  readonly theirs: Timing;
}

export interface Run {
  readonly date: string;
  readonly machine: string;
  readonly three: string;
  readonly comparisons: readonly Comparison[];
}

const [MOST_COST, LEAST_LEAD] = [1.5, 5];
const HEAD = ['GPU', 'Back end', 'View', 'Members', 'Festival, ms'];

const frameTime = (timing: Timing): number => median(timing.flatMap(({ frameTimes }) => frameTimes));

export function formatReport({ date, machine, three, comparisons }: Run): string {
  const rows = (
    rival: Comparison['rival'],
    judge: (cost: number) => [ratio: number, isMet: boolean],
  ): string[][] =>
    comparisons
      .filter((comparison) => comparison.rival === rival)
      .map(({ gpu, backend, view, count, ours, theirs }) => {
        const [ratio, isMet] = judge(frameTime(ours) / frameTime(theirs));
        const triangles = [ours, theirs].map(([turn]) => whole(turn.triangles)).join(' / ');
        const frames = [ours, theirs].map((timing) => rounded(frameTime(timing)));
        return [
          GPUS[gpu],
          backend,
          view,
          whole(count),
          ...frames,
          times(ratio),
          isMet ? 'met' : 'missed',
          triangles,
        ];
      });
  return [
    `Measured on ${date.slice(0, 10)}: ${machine}.`,
    ...section(
      'Beside a plain crowd',
      `The target is at most ${MOST_COST} times its frame time.`,
      [...HEAD, 'Plain, ms', 'Cost', 'Target', 'Triangles'],
      rows('plain', (cost) => [cost, cost <= MOST_COST]),
    ),
    ...section(
      `Beside three.js ${three}`,
      `The target is at least ${LEAST_LEAD} times its speed. three.js's triangles include those of its shadow map.`,
      [...HEAD, 'three.js, ms', 'Lead', 'Target', 'Triangles'],
      rows('three', (cost) => [1 / cost, 1 / cost >= LEAST_LEAD]),
    ),
  ].join('\n\n');
}
