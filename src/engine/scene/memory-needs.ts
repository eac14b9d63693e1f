import type { PackedModel } from '../pack/packed-model.ts';

/** What decides how much of the GPU's memory the crowds take, as a call would leave them. */
export interface MemoryNeeds {
  /** Those with members. A model may be a copy with new motion or levels, so it serves for sizes only. */
  readonly crowds: readonly { readonly model: PackedModel; readonly count: number }[];
  /** In members: the capacity that the crowd table's allocation will have. */
  readonly capacity: number;
}
