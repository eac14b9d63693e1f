/** A key is a float64 that holds a group, a rank of depth and an index, from its highest digits down. */
const INDICES = 2 ** 22;
const RANKS = 2 ** 26;

/** Things to be ordered by group, of which there may be 32, and then nearest first. Each is an index below 2²². */
export class DepthOrder {
  #keys = new Float64Array(256);
  #length = 0;

  add(group: number, depth: number, index: number): void {
    if (this.#length === this.#keys.length) {
      const keys = new Float64Array(4 * this.#length);
      keys.set(this.#keys);
      this.#keys = keys;
    }
    // Ranks go by the logarithm of depth, so near members keep their order however far the farthest is.
    const rank = Math.floor(RANKS * (0.5 + (Math.sign(depth) * Math.log(1 + 1e6 * Math.abs(depth))) / 128));
    this.#keys[this.#length++] = (group * RANKS + rank) * INDICES + index;
  }

  /** Gives the indices in order, and is then empty. They hold until the next `add`. */
  take(): Float64Array {
    const order = this.#keys.subarray(0, this.#length).sort();
    for (let place = 0; place < order.length; place++)
      order[place] -= Math.floor(order[place] / INDICES) * INDICES;
    this.#length = 0;
    return order;
  }
}
