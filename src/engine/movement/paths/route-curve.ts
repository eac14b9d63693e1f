// The CPU twin of shaders/engine/movement/route.wgsl, which says how a path is cut into pieces.
import { TURN_SECONDS } from '../../members/placement/placement-records.ts';

/** xyz, and the distance at which the point's piece starts. */
export const POINT_WORDS = 4;
const DEGREES = 180 / Math.PI;

/** The index of the point whose piece has a distance, from `first` to `last`. */
export function findPiece(points: Float32Array, first: number, last: number, along: number): number {
  let low = first;
  let high = last;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (points[POINT_WORDS * middle + 3] <= along) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Writes the direction from one point to another, and gives half the way between them. */
function readLeg(points: Float32Array, from: number, to: number, direction: Float64Array): number {
  let squares = 0;
  for (let axis = 0; axis < 3; axis++) {
    direction[axis] = points[POINT_WORDS * to + axis] - points[POINT_WORDS * from + axis];
    squares += direction[axis] * direction[axis];
  }
  const length = Math.sqrt(squares);
  for (let axis = 0; axis < 3; axis++) direction[axis] /= length;
  return length / 2;
}

const headingOf = (direction: Float64Array): number => DEGREES * Math.atan2(direction[0], direction[2] || 0);

/** The piece of a path around one of its points. One object serves any number in turn, so that none costs an allocation. */
export class Piece {
  /** Along the path: from the piece's start to the middle of its arc, and from there to its end. */
  before = 0;
  after = 0;
  readonly #inward = new Float64Array(3);
  readonly #outward = new Float64Array(3);
  #points: Float32Array = new Float32Array();
  #at = 0;
  #radius = 0;
  #trim = 0;
  #halfArc = 0;

  /** Takes the piece of point `index`, in a path of the points from `first` to `last`. */
  select(points: Float32Array, first: number, last: number, index: number, radius: number): this {
    const inward = this.#inward;
    const outward = this.#outward;
    const halfIn = index > first ? readLeg(points, index - 1, index, inward) : 0;
    const halfOut = index < last ? readLeg(points, index, index + 1, outward) : 0;
    if (index === first) inward.set(outward);
    if (index === last) outward.set(inward);
    let apart = 0;
    let together = 0;
    for (let axis = 0; axis < 3; axis++) {
      apart += (outward[axis] - inward[axis]) ** 2;
      together += (outward[axis] + inward[axis]) ** 2;
    }
    const sine = Math.sqrt(apart) / 2;
    const cosine = Math.sqrt(together) / 2;
    this.#points = points;
    this.#at = POINT_WORDS * index;
    this.#radius = Math.min(
      radius * Math.min(1, 2 * cosine * cosine),
      (Math.min(halfIn, halfOut) * cosine) / Math.max(sine, 1e-6),
    );
    this.#trim = (this.#radius * sine) / Math.max(cosine, 1e-6);
    this.#halfArc = this.#radius * Math.atan2(sine, cosine);
    this.before = halfIn - this.#trim + this.#halfArc;
    this.after = halfOut - this.#trim + this.#halfArc;
    return this;
  }

  /** Writes the position at a distance along the path. */
  position(along: number, out: Float64Array): void {
    const inward = this.#inward;
    const outward = this.#outward;
    const radius = this.#radius;
    const halfArc = this.#halfArc;
    const past = along - this.#points[this.#at + 3] - this.before;
    const onArc = Math.min(Math.max(past, -halfArc), halfArc);
    const straight = past < 0 ? inward : outward;
    let ahead = -this.#trim;
    let towardsOut = 0;
    if (onArc > -halfArc) {
      const swept = (onArc + halfArc) / radius;
      const whole = (2 * halfArc) / radius;
      towardsOut = (2 * radius * Math.sin(swept / 2) ** 2) / Math.max(Math.sin(whole), 1e-12);
      ahead += radius * Math.sin(swept) - towardsOut * Math.cos(whole);
    }
    for (let axis = 0; axis < 3; axis++)
      out[axis] =
        this.#points[this.#at + axis] +
        ahead * inward[axis] +
        towardsOut * outward[axis] +
        (past - onArc) * straight[axis];
  }

  /** Degrees from +Z towards +X, for a member that passes at `speed`. */
  heading(along: number, speed: number): number {
    const past = along - this.#points[this.#at + 3] - this.before;
    const halfTurn = Math.min(Math.max(this.#halfArc, (speed * TURN_SECONDS) / 2), this.before, this.after);
    if (past >= halfTurn) return headingOf(this.#outward);
    const before = headingOf(this.#inward);
    if (past <= -halfTurn) return before;
    const change = headingOf(this.#outward) - before;
    // An about-turn goes the same way round on the CPU and on any GPU.
    return before + (0.5 + (0.5 * past) / halfTurn) * (change - 360 * Math.ceil(change / 360 - 0.501));
  }
}
