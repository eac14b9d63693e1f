import type { Warnings } from '../model-file.ts';
import type { Accessors } from './accessors.ts';
import type { Budget } from './budget.ts';
import type { Gltf } from './schema.ts';

/** What the steps of reading one file have in common. */
export interface Reading {
  readonly gltf: Gltf;
  readonly accessors: Accessors;
  readonly budget: Budget;
  readonly warnings: Warnings;
}
