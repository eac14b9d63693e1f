import type { Bounds, Vec3 } from '../rig.ts';

/** An axis-aligned box that grows to hold what it is given. It starts empty. */
export class Box implements Bounds {
  readonly min: [number, number, number] = [Infinity, Infinity, Infinity];
  readonly max: [number, number, number] = [-Infinity, -Infinity, -Infinity];

  get isEmpty(): boolean {
    return this.min[0] > this.max[0];
  }

  add(x: number, y: number, z: number): this {
    const { min, max } = this;
    if (x < min[0]) min[0] = x;
    if (x > max[0]) max[0] = x;
    if (y < min[1]) min[1] = y;
    if (y > max[1]) max[1] = y;
    if (z < min[2]) min[2] = z;
    if (z > max[2]) max[2] = z;
    return this;
  }

  /** Adds `bounds`, which may be empty, with a margin on every side. */
  addBox({ min, max }: Bounds, margin = 0): this {
    for (let axis = 0; axis < 3; axis++) {
      if (min[axis] - margin < this.min[axis]) this.min[axis] = min[axis] - margin;
      if (max[axis] + margin > this.max[axis]) this.max[axis] = max[axis] + margin;
    }
    return this;
  }

  /** Adds `bounds` as moved by a column-major matrix. */
  addTransformed({ min, max }: Bounds, matrix: ArrayLike<number>): this {
    for (let row = 0; row < 3; row++) {
      let low = matrix[12 + row];
      let high = low;
      for (let axis = 0; axis < 3; axis++) {
        const factor = matrix[4 * axis + row];
        low += Math.min(factor * min[axis], factor * max[axis]);
        high += Math.max(factor * min[axis], factor * max[axis]);
      }
      this.min[row] = Math.min(this.min[row], low);
      this.max[row] = Math.max(this.max[row], high);
    }
    return this;
  }

  /** Plain data. An empty box gives the origin. */
  toBounds(): Bounds {
    return this.isEmpty ? { min: [0, 0, 0], max: [0, 0, 0] } : { min: [...this.min], max: [...this.max] };
  }
}

export function centreOf({ min, max }: Bounds): Vec3 {
  return [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2, (min[2] + max[2]) / 2];
}

export function sizeOf({ min, max }: Bounds): Vec3 {
  return [max[0] - min[0], max[1] - min[1], max[2] - min[2]];
}

export function longestSide(bounds: Bounds): number {
  return Math.max(...sizeOf(bounds));
}

/** How far `box` extends beyond `bounds`. It is negative if it lies within them. */
export function overhang(box: Bounds, bounds: Bounds): number {
  let most = -Infinity;
  for (let axis = 0; axis < 3; axis++)
    most = Math.max(most, bounds.min[axis] - box.min[axis], box.max[axis] - bounds.max[axis]);
  return most;
}

export function cornersOf({ min, max }: Bounds): Vec3[] {
  return Array.from({ length: 8 }, (_, i) => [
    (i & 1 ? max : min)[0],
    (i & 2 ? max : min)[1],
    (i & 4 ? max : min)[2],
  ]);
}
