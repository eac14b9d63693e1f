import type { CrowdState } from '../members/crowd-state.ts';
import { placesFor } from '../members/member-array.ts';

/** Where each crowd's records lie in the array that all share, in members. */
export type Allocation = ReadonlyMap<CrowdState, { readonly first: number; readonly count: number }>;

/**
 * Leaves each crowd where it was in `last`, unless it has grown, and puts the others after them. If they then end
 * beyond `capacity`, all are laid out afresh.
 */
export function allocate(crowds: readonly CrowdState[], capacity: number, last?: Allocation): Allocation {
  const ranges = new Map<CrowdState, { first: number; count: number }>();
  let end = 0;
  const put = (crowd: CrowdState, first: number): void => {
    ranges.set(crowd, { first, count: crowd.count });
    end = Math.max(end, first + placesFor(crowd.count));
  };
  for (const crowd of crowds) {
    const old = last?.get(crowd);
    if (old && crowd.count <= placesFor(old.count)) put(crowd, old.first);
  }
  for (const crowd of crowds) if (!ranges.has(crowd)) put(crowd, end);
  return last && end > capacity ? allocate(crowds, capacity) : ranges;
}
