import type { CrowdState } from './crowd-state.ts';

/** Where a crowd's records lie among the stage's, in members. */
interface Seat {
  readonly first: number;
  readonly count: number;
}

export interface Seating {
  /** The members that the GPU has room for. While this stays the same, so does the memory that holds them. */
  readonly capacity: number;
  readonly seats: ReadonlyMap<CrowdState, Seat>;
}

/** Room is left for so many more members, and an eighth more again. The fullest stage then still fits one binding. */
const SPARE = 256;

const emptySeating = (members: number): Seating => ({
  capacity: members + (members >> 3) + SPARE,
  seats: new Map(),
});

/**
 * Leaves each crowd where it was, unless it has grown, and puts the others after them. All are seated afresh
 * when that leaves no room, or when they would fill less than a quarter of it.
 */
export function seat(crowds: readonly CrowdState[], last = emptySeating(0)): Seating {
  const seats = new Map<CrowdState, Seat>();
  let [end, total] = [0, 0];
  const put = (crowd: CrowdState, first: number): void => {
    seats.set(crowd, { first, count: crowd.count });
    end = Math.max(end, first + crowd.count);
    total += crowd.count;
  };
  for (const crowd of crowds) {
    const old = last.seats.get(crowd);
    if (old && crowd.count <= old.count) put(crowd, old.first);
  }
  for (const crowd of crowds) if (!seats.has(crowd)) put(crowd, end);
  const { capacity } = last;
  return end <= capacity && capacity <= 4 * total + SPARE
    ? { capacity, seats }
    : seat(crowds, emptySeating(total));
}
