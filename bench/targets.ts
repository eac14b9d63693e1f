import { ENTRANT_NAMES, ENTRANTS, type EntrantName, isPeer } from './entrants.ts';
import { type Cell, countedTime } from './results.ts';
import { geometricMean } from './statistics.ts';

export interface Target {
  readonly ours: EntrantName;
  readonly against: string;
  /** In each cell, the fastest of these whose time counts. */
  readonly rivals: readonly EntrantName[];
  readonly covers: (cell: Cell) => boolean;
  /** For the geometric mean of the speed ratios. */
  readonly goal: number;
  /** For the worst cell. */
  readonly floor?: number;
}

export interface Score {
  /** Undefined if no cell has both a time of ours and a rival's. */
  readonly mean?: number;
  readonly worst?: number;
  readonly counted: number;
  readonly cells: number;
  /** Only if every cell counts. */
  readonly met: boolean;
}

const PEERS = ENTRANT_NAMES.filter(isPeer);
const ANY_PEER = { against: 'the fastest peer, detail levels allowed', rivals: PEERS };
const FULL_PEER = {
  against: 'the fastest full-detail peer',
  rivals: PEERS.filter((name) => !ENTRANTS[name].fullDetail),
};
const THREE = {
  against: 'ordinary three.js',
  rivals: PEERS.filter((name) => ENTRANTS[name].library === 'three'),
};
const covers = ({ headline }: Cell): boolean => headline;

export const TARGETS: readonly Target[] = [
  { ours: 'rigstage-webgpu', ...ANY_PEER, covers, goal: 2, floor: 1 },
  { ours: 'rigstage-webgpu', ...FULL_PEER, covers, goal: 4 },
  { ours: 'rigstage-webgpu', ...THREE, covers, goal: 6 },
  { ours: 'rigstage-webgpu-full', ...FULL_PEER, covers, goal: 1.5 },
  { ours: 'rigstage-webgl2', ...FULL_PEER, covers, goal: 2 },
  {
    ours: 'rigstage-webgpu',
    ...THREE,
    against: 'three.js, one member',
    covers: ({ count }) => count === 1,
    goal: 1,
  },
  {
    ours: 'rigstage-webgpu',
    ...THREE,
    against: 'three.js, rigs that all differ',
    covers: ({ model }) => model === 'varied',
    goal: 2,
  },
];

/** How many times as fast as the fastest rival we are. */
export function speedRatio({ results }: Cell, { ours, rivals }: Target): number | undefined {
  const time = countedTime(results[ours]);
  const others = rivals.flatMap((name) => countedTime(results[name]) ?? []);
  return time === undefined || others.length === 0 ? undefined : Math.min(...others) / time;
}

export function score(all: readonly Cell[], target: Target): Score {
  const cells = all.filter(target.covers);
  const ratios = cells.flatMap((cell) => speedRatio(cell, target) ?? []);
  const tally = { counted: ratios.length, cells: cells.length };
  if (ratios.length === 0) return { ...tally, met: false };
  const [mean, worst] = [geometricMean(ratios), Math.min(...ratios)];
  return {
    ...tally,
    mean,
    worst,
    met: ratios.length === cells.length && mean >= target.goal && worst >= (target.floor ?? 0),
  };
}

/** The growth in heap from the contestant's smallest crowd of one model to its largest, in bytes a member. */
export function heapPerMember(
  cells: readonly Cell[],
  name: EntrantName,
): { bytes: number; from: Cell; to: Cell } | undefined {
  const heapOf = ({ results }: Cell): number => results[name]?.heapBytes ?? 0;
  const weighed = cells.filter(heapOf);
  const sized = weighed.filter(({ model }) => model === weighed[0].model).sort((a, b) => a.count - b.count);
  const [from, to] = [sized[0], sized[sized.length - 1]];
  if (!from || from.count === to.count) return undefined;
  return { bytes: (heapOf(to) - heapOf(from)) / (to.count - from.count), from, to };
}
