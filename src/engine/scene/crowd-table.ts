import type { CrowdState } from '../members/crowd-state.ts';
import { drawsOf, Feature, isBlended, withMixedWinding } from '../pack/features.ts';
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
  /** The same for its members' appearances. */
  readonly appearanceStart: number;
  readonly detail: Detail;
  readonly mirrored: boolean;
  /** A batch is listed once for each draw that it takes. */
  readonly opaque: readonly Batch[];
  readonly blended: readonly Batch[];
  /** Otherwise only members that are less than opaque take the blended draws. */
  readonly hasBlendedParts: boolean;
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
  /** The entries that have blended parts. */
  readonly blended: readonly CrowdEntry[];
  /** Every feature that some batch has. */
  readonly batchFeatures: number = 0;

  /** The members' array has room for `capacity`. As far as they can, crowds keep the ranges that they had in `last`. */
  constructor(crowds: readonly CrowdState[], capacity: number, last?: Allocation) {
    const populated = crowds.filter(({ count }) => count > 0);
    let motionRows = 0;
    this.allocation = allocate(populated, capacity, last);
    for (const crowd of populated) {
      const { model, count, extent, appearance } = crowd;
      const modelStart = this.modelStarts.get(model) ?? motionRows;
      if (modelStart === motionRows) motionRows += model.motion.rows.length / 4;
      this.modelStarts.set(model, modelStart);
      const appearanceStart = motionRows;
      motionRows += appearance?.rowsFor(model, count) ?? 0;
      const batches = model.batches.flatMap((batch) =>
        drawsOf(extent.mirrored ? withMixedWinding(batch.features) : batch.features, appearance?.fades).map(
          (features) => ({
            ...batch,
            features: features | (appearance ? Feature.VARIED : 0),
          }),
        ),
      );
      for (const { features } of batches) this.batchFeatures |= features;
      this.entries.push({
        index: this.entries.length,
        crowd,
        count,
        firstMember: this.allocation.get(crowd)?.first ?? 0,
        modelStart,
        appearanceStart,
        detail: model.detail,
        mirrored: extent.mirrored,
        opaque: batches.filter((batch) => !isBlended(batch.features)),
        blended: batches.filter((batch) => isBlended(batch.features)),
        hasBlendedParts: model.batches.some(({ features }) => isBlended(features)),
      });
    }
    this.blended = this.entries.filter(({ blended }) => blended.length > 0);
  }

  /** Whether a model has got new levels, or a crowd its first mirrored member, since the table was made. */
  get isOutdated(): boolean {
    return this.entries.some(
      ({ crowd, mirrored, detail }) => mirrored !== crowd.extent.mirrored || detail !== crowd.model.detail,
    );
  }
}
