import type { CrowdState } from '../members/crowd-state.ts';

/** Where a crowd's records lie among the stage's, in members. */
interface Range {
  readonly first: number;
  readonly count: number;
}

export interface Allocation {
  /** The members that the GPU has room for. While this stays the same, so does the memory that holds them. */
  readonly capacity: number;
  readonly ranges: ReadonlyMap<CrowdState, Range>;
}

/** Room is left for so many more members, and an eighth more again. The fullest stage then still fits one binding. */
const SPARE = 256;

const emptyAllocation = (members: number): Allocation => ({
  capacity: members + (members >> 3) + SPARE,
  ranges: new Map(),
});

/**
 * Leaves each crowd where it was, unless it has grown, and puts the others after them. All are laid out afresh
 * when that leaves no room, or when they would fill less than a quarter of it.
 */
export function allocate(crowds: readonly CrowdState[], last = emptyAllocation(0)): Allocation {
  const ranges = new Map<CrowdState, Range>();
  let [end, total] = [0, 0];
  const put = (crowd: CrowdState, first: number): void => {
    ranges.set(crowd, { first, count: crowd.count });
    end = Math.max(end, first + crowd.count);
    total += crowd.count;
  };
  for (const crowd of crowds) {
    const old = last.ranges.get(crowd);
    if (old && crowd.count <= old.count) put(crowd, old.first);
  }
  for (const crowd of crowds) if (!ranges.has(crowd)) put(crowd, end);
  const { capacity } = last;
  return end <= capacity && capacity <= 4 * total + SPARE
    ? { capacity, ranges }
    : allocate(crowds, emptyAllocation(total));
}
