import type { CrowdState } from '../members/crowd-state.ts';
import { drawsOf, isBlended, underLights, withMixedWinding } from '../pack/features.ts';
import type { Batch, Detail, PackedModel } from '../pack/packed-model.ts';
import { type Allocation, allocate } from './allocation.ts';

/** A crowd's place in the arrays that the whole stage shares. */
export interface CrowdEntry {
  readonly index: number;
  readonly crowd: CrowdState;
  readonly count: number;
  readonly firstMember: number;
  /** The row at which its model's motion starts. */
  readonly modelStart: number;
  readonly detail: Detail;
  readonly mirrored: boolean;
  /** A batch is listed once for each draw that it takes. */
  readonly opaque: readonly Batch[];
  readonly blended: readonly Batch[];
}

/**
 * All the crowds that have members, in one array, so that one pass culls or poses them all.
 * A new table is made when a crowd comes, goes or changes its count.
 */
export class CrowdTable {
  readonly entries: CrowdEntry[] = [];
  /** The row at which each model's motion starts. */
  readonly modelStarts = new Map<PackedModel, number>();
  readonly allocation: Allocation;
  /** The features that the lights call for. */
  readonly lights: number;
  readonly memberCount: number = 0;
  readonly motionRows: number = 0;

  /** As far as they can, crowds keep the ranges that they had in `last`. */
  constructor(crowds: Iterable<CrowdState>, lights = 0, last?: CrowdTable) {
    const populated = [...crowds].filter(({ count }) => count > 0);
    this.lights = lights;
    this.allocation = allocate(populated, last?.allocation);
    for (const crowd of populated) {
      const { model, count, extent } = crowd;
      const modelStart = this.modelStarts.get(model) ?? this.motionRows;
      if (modelStart === this.motionRows) this.motionRows += model.motion.rows.length / 4;
      this.modelStarts.set(model, modelStart);
      const batches = model.batches.flatMap((batch) => {
        const lit = underLights(batch.features, lights);
        return drawsOf(extent.mirrored ? withMixedWinding(lit) : lit).map((features) => ({
          ...batch,
          features,
        }));
      });
      this.entries.push({
        index: this.entries.length,
        crowd,
        count,
        firstMember: this.allocation.ranges.get(crowd)?.first ?? 0,
        modelStart,
        detail: model.detail,
        mirrored: extent.mirrored,
        opaque: batches.filter((batch) => !isBlended(batch.features)),
        blended: batches.filter((batch) => isBlended(batch.features)),
      });
      this.memberCount += count;
    }
  }

  /** The most entries that a list of the members in view can have: one with blended parts is listed twice. */
  get listed(): number {
    return this.entries.reduce((sum, { count, blended }) => sum + (blended.length > 0 ? 2 : 1) * count, 0);
  }

  /** Whether the memory that held the members of `last` serves this table too. */
  hasRoomOf(last: CrowdTable | undefined): boolean {
    return last?.allocation.capacity === this.allocation.capacity;
  }
}
