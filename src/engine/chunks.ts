import type { CrowdEntry } from './scene/crowd-table.ts';

/** A member's opaque parts are drawn nearest first, and its blended parts later, farthest first. */
export type Phase = 'opaque' | 'blended';

/** Some of a crowd's seen members, posed and drawn together. */
export interface Chunk {
  readonly entry: CrowdEntry;
  readonly phase: Phase;
  /** How many of the seen members earlier chunks take, and how many this one does. */
  readonly skip: number;
  readonly count: number;
  /** Where in the palette its first member is. */
  readonly firstEntry: number;
}

export interface PaletteShape {
  /** In palette entries. */
  readonly capacity: number;
  /** A chunk starts at a multiple of this. */
  readonly alignment: number;
}

/**
 * Splits the drawing of a view into rounds, so that a palette of fixed size serves any number of members. The chunks
 * of a round fit in it together, and the next round writes over them. All opaque parts come first; `blended` lists the
 * crowds with blended parts, in the order to draw them.
 */
export function planRounds(
  entries: readonly CrowdEntry[],
  blended: readonly CrowdEntry[],
  seenCount: (entry: CrowdEntry, phase: Phase) => number,
  { capacity, alignment }: PaletteShape,
): Chunk[][] {
  const rounds: Chunk[][] = [];
  let used = capacity;
  const add = (entry: CrowdEntry, phase: Phase): void => {
    const { stride } = entry.crowd.model.motion;
    const total = entry[phase].length > 0 ? seenCount(entry, phase) : 0;
    for (let skip = 0; skip < total; ) {
      if (used + stride > capacity) {
        rounds.push([]);
        used = 0;
      }
      const count = Math.min(total - skip, Math.floor((capacity - used) / stride));
      rounds[rounds.length - 1].push({ entry, phase, skip, count, firstEntry: used });
      used += Math.ceil((count * stride) / alignment) * alignment;
      skip += count;
    }
  };
  for (const entry of entries) add(entry, 'opaque');
  for (const entry of blended) add(entry, 'blended');
  return rounds;
}
