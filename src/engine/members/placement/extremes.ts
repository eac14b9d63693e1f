import { Box, overhang } from '../../../rig/bounds/box.ts';

/** A box around a point or two of each member, which knows the member that pushed each of its sides out last. */
export class Extremes {
  readonly box = new Box();
  /** For the least x, y and z, then the greatest. */
  readonly #members = new Int32Array(6);

  get members(): number[] {
    return this.box.isEmpty ? [] : [...this.#members];
  }

  holds(x: number, y: number, z: number): boolean {
    const { min, max } = this.box;
    return x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1] && z >= min[2] && z <= max[2];
  }

  add(member: number, x: number, y: number, z: number): void {
    if (this.holds(x, y, z)) return;
    const { min, max } = this.box;
    for (let axis = 0; axis < 3; axis++) {
      const value = axis === 0 ? x : axis === 1 ? y : z;
      if (value < min[axis]) this.#members[axis] = member;
      if (value > max[axis]) this.#members[3 + axis] = member;
    }
    this.box.add(x, y, z);
  }

  /** The most that a side could move in before it met one of `members`, whose present points `include` adds. */
  slack(include: (extremes: Extremes, member: number) => void): number {
    const present = new Extremes();
    for (const member of this.members) include(present, member);
    return this.box.isEmpty ? 0 : overhang(this.box, present.box);
  }
}
