import type { Appearance } from '../appearance/appearance.ts';
import type { PaletteShape } from '../chunks.ts';
import { placesFor } from '../members/member-array.ts';
import type { MovementSize } from '../members/mover.ts';
import { drawsOf, isBlended } from '../pack/features.ts';
import type { Batch, PackedModel } from '../pack/packed-model.ts';

/** A crowd, as far as it takes memory. */
export interface CrowdSize {
  readonly model: PackedModel;
  readonly count: number;
  readonly appearance?: Appearance;
  readonly movement?: MovementSize;
}

/** A crowd as it would be after a change. */
export function resized(
  { model, count, appearance, movement }: CrowdSize,
  changes: Partial<CrowdSize>,
): CrowdSize {
  return { model, count, appearance, movement, ...changes };
}

/** The crowds as they would be with `next` in place of the model `old`. */
export function withModel(
  crowds: Iterable<CrowdSize>,
  old: PackedModel | undefined,
  next: PackedModel,
): CrowdSize[] {
  return [...crowds].map((crowd) => (crowd.model === old ? resized(crowd, { model: next }) : crowd));
}

/** The most that a frame of some crowds can need, in any view and in any order of blending. */
export interface CrowdTotals {
  crowds: number;
  members: number;
  /** In the members' array. */
  places: number;
  /** Entries in a list of the members in view, where one with blended parts is listed twice. */
  listed: number;
  /** Rows of 16 bytes, for each model once, and for the members' appearances. */
  motionRows: number;
  detailRows: number;
  /** In one round. */
  paletteEntries: number;
  posedMembers: number;
  rounds: number;
  chunks: number;
  /** A draw for each chunk, batch, level and raster path. */
  draws: number;
}

const drawCounts = new WeakMap<readonly Batch[], Record<'opaque' | 'blended', number>>();

function countDraws(batches: readonly Batch[]): Record<'opaque' | 'blended', number> {
  let counts = drawCounts.get(batches);
  if (!counts) {
    const draws = batches.flatMap(({ features }) => drawsOf(features));
    const blended = draws.filter(isBlended).length;
    counts = { opaque: draws.length - blended, blended };
    drawCounts.set(batches, counts);
  }
  return counts;
}

/** It runs for every crowd that is added, so it bounds what `planRounds` gives without planning. */
export function totalsOf(crowds: readonly CrowdSize[], { capacity, alignment }: PaletteShape): CrowdTotals {
  const sums = { crowds: 0, members: 0, places: 0, listed: 0, posedMembers: 0, chunks: 0, draws: 0 };
  const models = new Set<PackedModel>();
  let [entries, motionRows] = [0, 0];
  for (const { model, count, appearance } of crowds) {
    if (count === 0) continue;
    const { opaque, blended: ownBlended } = countDraws(model.batches);
    const blended = ownBlended + (appearance?.fades ? opaque : 0);
    motionRows += appearance?.rowsFor(model, count) ?? 0;
    const lists = Math.sign(opaque) + Math.sign(blended);
    const perRound = Math.floor(capacity / model.motion.stride);
    // A list may start at the end of a round.
    const chunks = Math.min(count, 1 + Math.ceil(count / perRound));
    models.add(model);
    entries += lists * Math.ceil((count * model.motion.stride) / alignment) * alignment;
    sums.crowds++;
    sums.members += count;
    sums.places += placesFor(count);
    sums.listed += blended > 0 ? 2 * count : count;
    sums.posedMembers += Math.min(count, perRound);
    sums.chunks += lists * chunks;
    sums.draws += chunks * (opaque * Math.min(count, 2 * model.detail.levels.length) + blended);
  }
  let [detailRows, paletteEntries] = [0, Math.min(entries, capacity)];
  for (const { motion, detail } of models) {
    motionRows += motion.rows.length / 4;
    detailRows += detail.rows.length / 4;
    paletteEntries = Math.max(paletteEntries, motion.jointStride, motion.stride);
  }
  // Any two rounds in a row hold more than one palette does.
  return {
    ...sums,
    motionRows,
    detailRows,
    paletteEntries,
    rounds: 1 + Math.floor((2 * entries) / capacity),
  };
}
