import { Box, cornersOf, sizeOf } from '../../../rig/bounds/box.ts';
import type { Bounds } from '../../../rig/rig.ts';
import type { MemberRun } from '../records.ts';
import { Extremes } from './extremes.ts';
import { PLACEMENT_WORDS, Placement, type PlacementRecords, REMOVED } from './placement-records.ts';

/** A box is measured again when a side may be this share of its size too far out. */
const MOST_SLACK = 1 / 8;

/** Adds where a member is at `time`, and where it is going. Tells whether it has left the start of a glide. */
function addPath(places: Extremes, records: PlacementRecords, member: number, time: number): boolean {
  const { floats, mover } = records;
  if (mover) return mover.addPlaces(places, member, time);
  const at = member * PLACEMENT_WORDS;
  places.add(
    member,
    floats[at + Placement.goal],
    floats[at + Placement.goal + 1],
    floats[at + Placement.goal + 2],
  );
  if (floats[at + Placement.glide] === 0) return false;
  const share = records.glided(at, time);
  places.add(
    member,
    records.coordinate(at, 0, share),
    records.coordinate(at, 1, share),
    records.coordinate(at, 2, share),
  );
  return share > 0;
}

function addScale(scales: Extremes, { floats }: PlacementRecords, member: number): void {
  const at = member * PLACEMENT_WORDS + Placement.scale;
  scales.add(member, floats[at], floats[at + 1], floats[at + 2]);
}

/** Around all members' paths from `time` on, hidden or not, unless they have been removed. */
export function placesOfAll(records: PlacementRecords, time: number): Box {
  const places = new Extremes();
  for (let member = 0, { count } = records; member < count; member++)
    if (!(records.words[member * PLACEMENT_WORDS + Placement.state] & REMOVED))
      addPath(places, records, member, time);
  return places.box;
}

/**
 * A summary of where a crowd's visible members are, and of how all are scaled and turned. An edit costs only its own
 * members, because the summary only grows, until `tighten` finds that an outermost member has come in.
 */
export class Extent {
  #places = new Extremes();
  #scales = new Extremes();
  #turned = false;
  /** Whether some member is turned about another axis than Y. */
  #tilted = false;
  /** Whether some member's scale turns it inside out. */
  mirrored = false;
  /** Before this time, gliding members were in places that it leaves out. */
  since = -Infinity;
  /** From this time on, members whose clips move them may have left it. */
  until = Infinity;

  #forgetPlaces(): void {
    this.#places = new Extremes();
    this.since = -Infinity;
    this.until = Infinity;
  }

  includePlaces(records: PlacementRecords, first: number, count: number, time = -Infinity): void {
    if (count === records.count) this.#forgetPlaces();
    for (let member = first; member < first + count; member++) {
      if (records.isVisible(member * PLACEMENT_WORDS) && addPath(this.#places, records, member, time))
        this.since = Math.max(this.since, time);
    }
  }

  /** The same for members that were just given positions, which are quicker to read than their records. */
  includePoints(records: PlacementRecords, { first, count, values, stride }: MemberRun): void {
    if (count === records.count) this.#forgetPlaces();
    const places = this.#places;
    for (let member = first, i = 0; member < first + count; member++, i += stride) {
      if (
        !places.holds(values[i], values[i + 1], values[i + 2]) &&
        records.isVisible(member * PLACEMENT_WORDS)
      )
        places.add(member, values[i], values[i + 1], values[i + 2]);
    }
  }

  includeScales(records: PlacementRecords, first: number, count: number): void {
    const { floats } = records;
    if (count === records.count) [this.#scales, this.mirrored] = [new Extremes(), false];
    for (let member = first; member < first + count; member++) {
      const at = member * PLACEMENT_WORDS + Placement.scale;
      addScale(this.#scales, records, member);
      this.mirrored ||= floats[at] * floats[at + 1] * floats[at + 2] < 0;
    }
  }

  /**
   * Measures again what has become much too large by `time`, which only the outermost members can tell.
   * Gives the time at which the next of those ends a glide.
   */
  tighten(records: PlacementRecords, time: number): number {
    const placeSlack = this.#places.slack((places, member) => {
      if (records.isVisible(member * PLACEMENT_WORDS)) addPath(places, records, member, time);
    });
    if (
      time < this.since ||
      time >= this.until ||
      placeSlack > MOST_SLACK * Math.max(0, ...sizeOf(this.#places.box))
    )
      this.includePlaces(records, 0, records.count, time);
    const scaleSlack = this.#scales.slack((scales, member) => addScale(scales, records, member));
    if (scaleSlack > MOST_SLACK * this.#largestScale) this.includeScales(records, 0, records.count);
    const arrivals = this.#places.members.map((member) => {
      const at = member * PLACEMENT_WORDS;
      return records.floats[at + Placement.glide] - records.elapsed(at, 0);
    });
    return Math.min(this.until, ...arrivals.filter((arrival) => arrival > time));
  }

  includeTurns(records: PlacementRecords, first: number, count: number): void {
    if (count === records.count) this.#turned = this.#tilted = false;
    for (let member = first; member < first + count && !this.#tilted; member++) {
      this.#turned ||= records.isTurned(member * PLACEMENT_WORDS);
      this.#tilted = records.isTilted(member * PLACEMENT_WORDS);
    }
  }

  get #largestScale(): number {
    const { min, max } = this.#scales.box;
    return Math.max(...[...min, ...max].map(Math.abs));
  }

  /** 1, unless every member is smaller than its model or every one larger: then the scale that is nearest to 1. */
  get scale(): number {
    return Math.max(...this.#scales.box.min, Math.min(1, this.#largestScale));
  }

  /** A box that holds `figure`, a box in the model's space, as any member within `places` puts it. It may be empty. */
  around(figure: Bounds, places = this.#places.box): Box {
    const box = new Box();
    if (places.isEmpty) return box;
    const scaled = new Box();
    for (const [x, y, z] of cornersOf(figure)) {
      for (const scale of [this.#scales.box.min, this.#scales.box.max])
        scaled.add(x * scale[0], y * scale[1], z * scale[2]);
    }
    if (this.#turned) {
      const tilt = Number(this.#tilted);
      const radius = Math.max(...cornersOf(scaled).map(([x, y, z]) => Math.hypot(x, tilt * y, z)));
      for (const side of [-radius, radius]) scaled.add(side, tilt ? side : scaled.min[1], side);
    }
    for (const end of ['min', 'max'] as const) {
      const [x, y, z] = places[end];
      box.add(x + scaled[end][0], y + scaled[end][1], z + scaled[end][2]);
    }
    return box;
  }
}
