import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { CONFIGURATIONS, type ConfigurationName, type GpuName, isPeer } from '../configurations.ts';
import type { CameraName } from '../layout.ts';
import type { Turn } from '../page/take-turn.ts';
import { failuresOf, type Measures } from '../picture/picture-test.ts';
import type { Scene } from '../plan.ts';
import { OUT } from '../publish.ts';
import { median } from '../statistics.ts';
import type { Machine } from './launch.ts';

/** One configuration in one cell. */
export interface Result {
  /** Every timed frame, with the last one's work. */
  timing?: Turn;
  /** The worst of its pictures. */
  measures?: Measures;
  /** Why it broke down. */
  error?: string;
  /** Pixels, in its screenshot. */
  coveredArea?: number;
  /** For a peer with detail levels: the pixels of error that they may show. */
  tolerance?: number;
  /** Milliseconds from adding the members to their first frame. */
  firstFrame?: number;
  heapBytes?: number;
  /** Whether CPU steal passed its limit in a round that had to be kept. */
  disturbed?: boolean;
}

export interface Cell extends Pick<Scene, 'group' | 'model' | 'count' | 'variant'> {
  readonly gpu: GpuName;
  readonly camera: CameraName;
  readonly results: Partial<Record<ConfigurationName, Result>>;
}

/** The latest of everything that has been measured. */
export interface Results {
  readonly date: string;
  readonly versions: Readonly<Record<string, string>>;
  readonly machines: Partial<Record<GpuName, Machine>>;
  readonly cells: readonly Cell[];
}

const FILE = join(OUT, 'results.json');
/** How far a covered area may be from the median of the cell's. */
const AREA_AGREEMENT = 0.08;

export const entriesOf = ({ results }: Cell): [ConfigurationName, Result][] =>
  Object.entries(results) as [ConfigurationName, Result][];

export function cellName({ model, count, variant, camera }: Omit<Cell, 'gpu' | 'group' | 'results'>): string {
  return `${model} ${count.toLocaleString('en')} ${camera}${variant === 'plain' ? '' : `, ${variant}`}`;
}

/**
 * Why a time does not count. A peer's pictures are tested only where it is the fastest, so an untested peer
 * counts: that can only be to Rigstage's cost.
 */
export function flawOf(cell: Cell, name: ConfigurationName): string | undefined {
  const { error, measures, coveredArea, tolerance } = cell.results[name] ?? {};
  if (error) return `broke down: ${error}`;
  if (coveredArea === 0) return 'draws nothing';
  const share =
    (coveredArea ?? Number.NaN) / median(entriesOf(cell).flatMap(([, other]) => other.coveredArea ?? []));
  if (Math.abs(share - 1) > AREA_AGREEMENT) return `covers ${Math.round(100 * share)}% of the usual area`;
  if (!measures) return isPeer(name) ? undefined : 'its pictures are not tested';
  const failures = CONFIGURATIONS[name].levels && tolerance === 0 ? [] : failuresOf(measures, isPeer(name));
  return failures.length > 0 ? `fails the picture test on ${failures.join(', ')}` : undefined;
}

/** The median in milliseconds, if it counts. */
export function countedTime(cell: Cell, name: ConfigurationName): number | undefined {
  const timing = cell.results[name]?.timing;
  return timing && !flawOf(cell, name) ? median(timing.frameTimes) : undefined;
}

export function fastestPeer(cell: Cell): { name: ConfigurationName; time: number } | undefined {
  return entriesOf(cell)
    .flatMap(([name]) => {
      const time = isPeer(name) ? countedTime(cell, name) : undefined;
      return time === undefined ? [] : [{ name, time }];
    })
    .sort((a, b) => a.time - b.time)[0];
}

/** What was measured afresh replaces what was stored, and the rest stays. */
export function withCell(cells: readonly Cell[], fresh: Cell): Cell[] {
  const key = (cell: Cell): string => `${cell.gpu} ${cell.group} ${cellName(cell)}`;
  const stored = cells.find((cell) => key(cell) === key(fresh));
  if (!stored) return [...cells, fresh];
  const results = { ...stored.results };
  for (const [name, result] of entriesOf(fresh)) {
    const { error, ...kept } = results[name] ?? {};
    results[name] = result.error || kept.tolerance !== result.tolerance ? result : { ...kept, ...result };
  }
  return cells.map((cell) => (cell === stored ? { ...fresh, results } : cell));
}

export const loadResults = (): Promise<Results> =>
  readFile(FILE, 'utf8').then(JSON.parse, () => ({ date: '', versions: {}, machines: {}, cells: [] }));

export const saveResults = (results: Results): Promise<void> => writeFile(FILE, JSON.stringify(results));
