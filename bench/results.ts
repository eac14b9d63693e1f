import type { Similarity } from '../src/engine/detail/picture-test.ts';
import type { EntrantName } from './entrants.ts';
import type { Machine } from './launch.ts';
import type { CameraName } from './layout.ts';
import type { Turn } from './page/main.ts';
import { median } from './statistics.ts';

/** One contestant in one cell. */
export interface Result {
  /** Every timed frame, with the last one's work. Absent if it was skipped or broke down. */
  timing?: Turn;
  /** Why there is no timing, or why it does not count. */
  flaw?: string;
  /** Pixels. */
  coveredArea?: number;
  /** For one that drops detail: its worst view. */
  likeness?: Similarity;
  /** For a peer with detail levels: the pixels of error that it was tuned to. */
  tolerance?: number;
  heapBytes?: number;
}

export type Results = Partial<Record<EntrantName, Result>>;

export interface Cell {
  readonly model: string;
  readonly count: number;
  readonly camera: CameraName;
  readonly headline: boolean;
  readonly results: Results;
  /** Whether CPU steal passed its limit in a round that had to be kept. */
  disturbed: boolean;
}

export interface Run {
  readonly date: string;
  readonly machine: Machine;
  readonly versions: Readonly<Record<string, string>>;
  readonly notes: readonly string[];
  readonly cells: readonly Cell[];
}

export function entriesOf({ results }: Cell): [EntrantName, Result][] {
  return Object.entries(results) as [EntrantName, Result][];
}

/** The median in milliseconds, if it counts. */
export function countedTime({ timing, flaw }: Result = {}): number | undefined {
  return timing && !flaw ? median(timing.frameTimes) : undefined;
}

export function cellName({ model, count, camera }: Cell): string {
  return `${model} ${count.toLocaleString('en')} ${camera}`;
}
