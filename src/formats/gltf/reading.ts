import type { ArrayChecker } from '../../rig/check/check-arrays.ts';
import type { Budget } from '../budget.ts';
import type { Bytes, Warnings } from '../model-file.ts';
import type { Progress } from '../progress.ts';
import type { Accessors } from './buffers/accessors.ts';
import type { DracoReader } from './buffers/draco.ts';
import type { Gltf } from './file/schema.ts';
import type { PictureReader } from './materials/pictures.ts';
import type { PassthroughCollector } from './passthrough/collector.ts';

/** What the steps of reading one file have in common. */
export interface Reading {
  readonly gltf: Gltf;
  /** The bytes of each buffer view, decompressed. */
  readonly views: readonly Bytes[];
  readonly accessors: Accessors;
  readonly arrays: ArrayChecker;
  readonly budget: Budget;
  readonly warnings: Warnings;
  /** Accessors report it as they are unpacked, so other steps only pause at 0. */
  readonly progress: Progress;
  /** Only the clips will be used, so no material is read. */
  readonly isMotion?: boolean;
  readonly pictures: PictureReader;
  readonly passthrough: PassthroughCollector;
  /** Present if any primitive needs it. */
  readonly draco?: DracoReader;
}
