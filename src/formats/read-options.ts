import type { RetargetOptions } from '../rig/retarget/retarget.ts';
import type { Rig } from '../rig/rig.ts';
import type { ColumnMap } from './poses/column-map.ts';

/** How pose text becomes a clip. */
export interface PoseOptions {
  /** Without one, the columns turn the model's joints in order. */
  readonly map?: ColumnMap;
  /** 1 unless given. */
  readonly secondsPerRow?: number;
  /** How many values a row has. Needed only for a file with no line ends. */
  readonly columns?: number;
}

export interface ReadOptions extends RetargetOptions {
  /** Called with fractions that rise from 0, and with 1 just before the promise resolves. */
  readonly onProgress?: (fraction: number) => void;
  /** Stops the reading, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** A rig to which the files' clips are retargeted and added. Their meshes are not added. */
  readonly onto?: Rig;
  readonly poses?: PoseOptions;
}
