import { sizeOf } from '../../../rig/bounds/box.ts';
import type { Bounds } from '../../../rig/rig.ts';
import { PLACEMENT_WORDS, Placement, type PlacementRecords } from './placement-records.ts';

/** The cell at a place on a square spiral. The first n² places fill a square. */
function cellAt(place: number): [x: number, z: number] {
  const side = Math.floor(Math.sqrt(place));
  const along = place - side * side;
  // Each new L-shaped edge is added on the side opposite the last.
  const sign = side % 2 === 1 ? 1 : -1;
  const edge = Math.ceil(side / 2);
  const start = edge - side;
  return along <= side
    ? [sign * edge, sign * (start + along)]
    : [sign * (edge - (along - side)), sign * edge];
}

/** The inverse of `cellAt`. */
function placeOf(x: number, z: number): number {
  const sideOf = (coordinate: number): number => (coordinate > 0 ? 2 * coordinate - 1 : -2 * coordinate);
  const side = Math.max(sideOf(x), sideOf(z));
  const sign = side % 2 === 1 ? 1 : -1;
  const edge = Math.ceil(side / 2);
  return side * side + (sign * x === edge ? sign * z - (edge - side) : side + edge - sign * x);
}

/** Places for members on the floor, filled from the middle outwards so that a crowd can grow. */
export class Grid {
  readonly #spacing: number;
  readonly #centre: readonly [x: number, z: number];

  /** The first `count` places are centred on the origin, two units apart for a figure whose longest side is 1.7. */
  constructor(figure: Bounds, count: number) {
    this.#spacing = (Math.max(...sizeOf(figure)) * 2) / 1.7 || 1;
    const columns = Math.ceil(Math.sqrt(count));
    const rows = Math.round(Math.sqrt(count));
    this.#centre = count > 0 ? [((columns + 1) % 2) / 2, ((rows + 1) % 2) / 2] : [0, 0];
  }

  /** Puts the members from `first` on at places that those before them have not taken, nor are gliding to. */
  fill(records: PlacementRecords, first: number): void {
    const { floats, count } = records;
    const [centreX, centreZ] = this.#centre;
    const taken = new Uint8Array(count);
    for (let at = Placement.goal; at < first * PLACEMENT_WORDS; at += PLACEMENT_WORDS) {
      const place = placeOf(
        Math.round(floats[at] / this.#spacing + centreX),
        Math.round(floats[at + 2] / this.#spacing + centreZ),
      );
      if (place < count) taken[place] = 1;
    }
    for (let at = first * PLACEMENT_WORDS, place = 0; at < floats.length; at += PLACEMENT_WORDS, place++) {
      while (taken[place]) place++;
      const [x, z] = cellAt(place);
      floats[at + Placement.position] = floats[at + Placement.goal] = (x - centreX) * this.#spacing;
      floats[at + Placement.position + 2] = floats[at + Placement.goal + 2] = (z - centreZ) * this.#spacing;
    }
  }
}
