import type { Batch } from './pack/packed-model.ts';
import type { CrowdEntry } from './scene/crowd-table.ts';

/** Some of a troupe's seen members, posed and drawn together. */
export interface Chunk {
  readonly troupe: CrowdEntry;
  /** Blended chunks take members farthest first, opaque ones nearest first. */
  readonly blended: boolean;
  readonly batches: readonly Batch[];
  /** How many of the seen members earlier chunks take, and how many this one does. */
  readonly skip: number;
  readonly count: number;
  /** Where in the palette its first member is. */
  readonly firstEntry: number;
}

/** Chunks whose palettes are all held at once. The next round writes over them. */
export interface Round {
  readonly chunks: Chunk[];
  entries: number;
}

export interface PaletteShape {
  /** In entries. */
  readonly capacity: number;
  /** A chunk starts at a multiple of this. */
  readonly alignment: number;
}

/**
 * Splits the drawing of a frame so that a palette of fixed size serves any number of members.
 * All opaque parts come first; `blended` lists the troupes with blended parts, in the order to draw them.
 */
export function planRounds(
  troupes: readonly CrowdEntry[],
  blended: readonly CrowdEntry[],
  seenCount: (troupe: CrowdEntry) => number,
  { capacity, alignment }: PaletteShape,
): Round[] {
  const rounds: Round[] = [];
  const add = (troupe: CrowdEntry, blended: boolean): void => {
    const batches = blended ? troupe.blended : troupe.opaque;
    const { stride } = troupe.crowd.model.motion;
    const total = batches.length > 0 ? seenCount(troupe) : 0;
    for (let skip = 0; skip < total; ) {
      if ((rounds.at(-1)?.entries ?? capacity) + stride > capacity) rounds.push({ chunks: [], entries: 0 });
      const round = rounds[rounds.length - 1];
      const count = Math.min(total - skip, Math.floor((capacity - round.entries) / stride));
      round.chunks.push({ troupe, blended, batches, skip, count, firstEntry: round.entries });
      round.entries += Math.ceil((count * stride) / alignment) * alignment;
      skip += count;
    }
  };
  for (const troupe of troupes) add(troupe, false);
  for (const troupe of blended) add(troupe, true);
  return rounds;
}
