import earcut from 'earcut';
import { RigstageError } from '../rig/error.ts';

/** How far the triangles' area may be from the face's, as a share of it, by rounding alone. */
const AREA_TOLERANCE = 1e-3;
/**
 * Triangulating a concave face can take time quadratic in its corners: about 15 ns for each pair if its outline crosses
 * itself, and a small share of that if not. A model's faces may take a few seconds.
 */
const COST = { fewCorners: 32, plainShare: 1 / 32, mostPairs: 2e8 };

/** What triangulation has cost so far. All the meshes of a model share one. */
export interface TriangulationCost {
  pairs: number;
}

/** The geometry of one face at a time. Corners are counted from 0 within the face. */
export class Polygon {
  /** Of length 1, or 0 for a face with no area. */
  readonly normal = new Float64Array(3);
  #count = 0;
  /** Twice the area, as `#turn` gives it. */
  #area = 0;
  /** xyz of each corner, from the first, which keeps the precision of a model far from the origin. */
  #points = new Float64Array(0);
  readonly #positions: ArrayLike<number>;
  readonly #corners: Int32Array;
  readonly #stride: number;
  readonly #cost: TriangulationCost;

  /** A corner is `stride` numbers of `corners`, the first of which is the index of its xyz in `positions`. */
  constructor(
    positions: ArrayLike<number>,
    corners: Int32Array,
    stride: number,
    cost: TriangulationCost = { pairs: 0 },
  ) {
    this.#cost = cost;
    this.#positions = positions;
    this.#corners = corners;
    this.#stride = stride;
  }

  /** Takes the face whose corners run from `start` to `end` in `corners`. */
  load(start: number, end: number): void {
    const corners = this.#corners;
    const positions = this.#positions;
    const stride = this.#stride;
    this.#count = (end - start) / stride;
    if (this.#points.length < 3 * this.#count) this.#points = new Float64Array(6 * this.#count);
    const points = this.#points;
    const origin = 3 * corners[start];
    let x = 0;
    let y = 0;
    let z = 0;
    for (let at = 3, corner = start + stride; corner < end; at += 3, corner += stride) {
      const position = 3 * corners[corner];
      points[at] = positions[position] - positions[origin];
      points[at + 1] = positions[position + 1] - positions[origin + 1];
      points[at + 2] = positions[position + 2] - positions[origin + 2];
      x += points[at - 2] * points[at + 2] - points[at - 1] * points[at + 1];
      y += points[at - 1] * points[at] - points[at - 3] * points[at + 2];
      z += points[at - 3] * points[at + 1] - points[at - 2] * points[at];
    }
    this.#area = Math.sqrt(x * x + y * y + z * z);
    const length = this.#area || 1;
    this.normal[0] = x / length;
    this.normal[1] = y / length;
    this.normal[2] = z / length;
  }

  /** The inner angle at a corner, in radians. */
  angle(corner: number): number {
    const points = this.#points;
    const before = corner === 0 ? this.#count - 1 : corner - 1;
    const after = corner + 1 === this.#count ? 0 : corner + 1;
    const ux = points[3 * before] - points[3 * corner];
    const uy = points[3 * before + 1] - points[3 * corner + 1];
    const uz = points[3 * before + 2] - points[3 * corner + 2];
    const vx = points[3 * after] - points[3 * corner];
    const vy = points[3 * after + 1] - points[3 * corner + 1];
    const vz = points[3 * after + 2] - points[3 * corner + 2];
    const lengths = Math.sqrt((ux * ux + uy * uy + uz * uz) * (vx * vx + vy * vy + vz * vz)) || 1;
    const angle = Math.acos(Math.min(Math.max((ux * vx + uy * vy + uz * vz) / lengths, -1), 1));
    return this.#count > 3 && this.#turn(before, corner, after) < 0 ? 2 * Math.PI - angle : angle;
  }

  /** Three corners for each triangle of a face. None if triangles that all start at its first corner must do. */
  triangulate(start: number, end: number): number[] | undefined {
    if (end - start <= 3 * this.#stride) return undefined;
    this.load(start, end);
    if (this.#isFan()) return undefined;
    const triangles = this.#clipEars();
    if (this.#count > COST.fewCorners)
      this.#cost.pairs += this.#count ** 2 * (triangles ? COST.plainShare : 1);
    if (this.#cost.pairs <= COST.mostPairs) return triangles;
    throw new RigstageError(
      'too-large',
      'it has too many faces with long, tangled outlines to cut into triangles. Export the model as triangles.',
    );
  }

  /** Whether triangles that all start at the first corner cover the face and no more. */
  #isFan(): boolean {
    for (let corner = 2; corner < this.#count; corner++) {
      if (this.#turn(0, corner - 1, corner) <= 0) return false;
    }
    return true;
  }

  /** Three corners for each triangle of a face, turning as the face does. None if its outline crosses itself. */
  #clipEars(): number[] | undefined {
    const sizes = [...this.normal].map(Math.abs);
    const facing = sizes.indexOf(Math.max(...sizes));
    const flat: number[] = [];
    for (let at = 0; at < 3 * this.#count; at += 3) {
      flat.push(this.#points[at + ((facing + 1) % 3)], this.#points[at + ((facing + 2) % 3)]);
    }
    const triangles = earcut(flat);
    let area = 0;
    for (let at = 0; at < triangles.length; at += 3) {
      area += this.#turn(triangles[at], triangles[at + 1], triangles[at + 2]);
    }
    if (triangles.length === 0 || Math.abs(Math.abs(area) - this.#area) > AREA_TOLERANCE * this.#area)
      return undefined;
    return this.#closeGaps(area < 0 ? triangles.reverse() : triangles);
  }

  /** earcut passes over corners that lie in line when seen flat. In a face that is not flat, that leaves holes. */
  #closeGaps(triangles: number[]): number[] {
    const count = this.#count;
    if (triangles.length === 3 * (count - 2)) return triangles;
    const used = new Set(triangles);
    const [start] = triangles;
    for (let step = 1, last = start; step < count; step++) {
      const corner = (start + step) % count;
      if (used.has(corner)) last = corner;
      else triangles.push(last, corner, (corner + 1) % count);
    }
    return triangles;
  }

  /** Twice the area of a triangle of corners, seen along the normal: negative if it turns against the face. */
  #turn(a: number, b: number, c: number): number {
    const points = this.#points;
    const { normal } = this;
    const ux = points[3 * b] - points[3 * a];
    const uy = points[3 * b + 1] - points[3 * a + 1];
    const uz = points[3 * b + 2] - points[3 * a + 2];
    const vx = points[3 * c] - points[3 * a];
    const vy = points[3 * c + 1] - points[3 * a + 1];
    const vz = points[3 * c + 2] - points[3 * a + 2];
    return (
      normal[0] * (uy * vz - uz * vy) + normal[1] * (uz * vx - ux * vz) + normal[2] * (ux * vy - uy * vx)
    );
  }
}
