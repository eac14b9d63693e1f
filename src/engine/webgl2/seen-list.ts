import { Cell, type Cells } from './cells.ts';
import { TEXELS_ACROSS } from './data-texture.ts';

/** Members go up through this, so that the CPU keeps no list as long as the crowds. */
const staging = new Uint32Array(8 * TEXELS_ACROSS);

/** The members in one view, in the order of drawing: `seen` in shaders/engine/webgl2/pose.wgsl. */
export class SeenList {
  readonly #write: (first: number, members: Uint32Array) => void;
  #uploaded = 0;
  #staged = 0;

  constructor(write: (first: number, members: Uint32Array) => void) {
    this.#write = write;
  }

  get length(): number {
    return this.#uploaded + this.#staged;
  }

  add(member: number): void {
    staging[this.#staged++] = member;
    if (this.#staged === staging.length) this.finish();
  }

  /** Adds the visible members of the cells in `order`. */
  addCells({ entry, members, fields, size }: Cells, order: Float64Array, isBackwards: boolean): void {
    const { firstMember } = entry;
    const step = isBackwards ? -1 : 1;
    for (let index = 0; index < order.length; index++) {
      const cell = order[index] | 0;
      const shown = fields[Cell.size * cell + Cell.shown] | 0;
      if (this.#staged + shown >= staging.length) this.finish();
      const end = this.#staged + shown;
      for (
        let to = this.#staged, from = cell * size + (isBackwards ? shown - 1 : 0);
        to < end;
        to++, from += step
      )
        staging[to] = firstMember + members[from];
      this.#staged = end;
    }
  }

  /** Uploads what is left. */
  finish(): void {
    this.#write(this.#uploaded, staging.subarray(0, this.#staged));
    this.#uploaded += this.#staged;
    this.#staged = 0;
  }
}
