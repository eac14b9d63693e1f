import type { Traffic } from '../../render/backend.ts';
import { Cell, type Cells } from './cells.ts';
import { DataTexture, TEXELS_ACROSS } from './data-texture.ts';

/** Members go up through this, so that the CPU keeps no list as long as the crowds. */
const staging = new Uint32Array(8 * TEXELS_ACROSS);

/** The members in one view, in the order of drawing: `seen` in shaders/engine/webgl2/pose.wgsl. */
export class SeenList {
  readonly texture: DataTexture;
  readonly #traffic: Traffic;
  #uploaded = 0;
  #staged = 0;

  constructor(gl: WebGL2RenderingContext, binding: number, capacity: number, traffic: Traffic) {
    this.texture = new DataTexture(gl, binding, capacity, 1);
    this.#traffic = traffic;
  }

  get length(): number {
    return this.#uploaded + this.#staged;
  }

  add(member: number): void {
    staging[this.#staged++] = member;
    if (this.#staged === staging.length) this.#upload();
  }

  /** Adds the visible members of the cells in `order`. */
  addCells({ troupe, members, fields, size }: Cells, order: Float64Array): void {
    for (let index = 0; index < order.length; index++) {
      const cell = order[index] | 0;
      const end = cell * size + (fields[Cell.size * cell + Cell.shown] | 0);
      for (let place = cell * size; place < end; place++) this.add(troupe.firstMember + members[place]);
    }
  }

  /** Uploads the rest. The next member added starts a new list. */
  finish(): void {
    this.#upload();
    this.#uploaded = 0;
  }

  #upload(): void {
    this.texture.write(this.#uploaded, staging.subarray(0, this.#staged));
    this.#traffic.uploadedBytes += 4 * this.#staged;
    this.#uploaded += this.#staged;
    this.#staged = 0;
  }
}
