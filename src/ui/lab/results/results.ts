import type { BackendName, FrameProfile, Stats } from '../../../index.ts';
import type { Capacity } from '../method/find-capacity.ts';
import type { SweepRow } from '../method/sweep.ts';

/** Of the picture, in device pixels. */
export type Size = readonly [width: number, height: number];

/** The playing crowd, lately. */
export interface LiveResult {
  readonly backend: BackendName;
  readonly size: Size;
  readonly stats: Stats;
  readonly passes: FrameProfile['passes'];
}

export interface CapacityResult extends Capacity {
  readonly backend: BackendName;
  readonly size: Size;
  readonly fps: number;
}

export interface CompareResult {
  readonly backends: readonly BackendName[];
  readonly size: Size;
  readonly rows: readonly SweepRow[];
  /** False while it runs, and if it was cancelled. */
  readonly complete: boolean;
}

export interface SplitResult {
  readonly size: Size;
  readonly count: number;
  /** Of the pixels that differ, from 0 to 1. */
  readonly share: number;
  /** The largest difference in a channel, of 255. */
  readonly largest: number;
}

/** All that has been measured in one scene. */
export interface Results {
  readonly live?: LiveResult;
  /** The latest for each back end and rate. */
  readonly most?: readonly CapacityResult[];
  readonly compare?: CompareResult;
  readonly split?: SplitResult;
}
