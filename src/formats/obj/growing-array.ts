/** A typed array that grows by doubling. Only the first `length` of `values` count. */
export class GrowingArray<Values extends Float32Array | Int32Array | Uint32Array> {
  values: Values;
  length = 0;
  readonly #kind: new (
    length: number,
  ) => Values;
  readonly #expected: number;

  /** Room for `expected` values is made when the first is added. */
  constructor(kind: new (length: number) => Values, expected: number) {
    this.#kind = kind;
    this.#expected = Math.ceil(expected);
    this.values = new kind(0);
  }

  /** Adds `count` places, and gives the index of the first. It may replace `values`. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.values.length) this.#grow();
    return start;
  }

  #grow(): void {
    const values = new this.#kind(Math.max(2 * this.length, this.#expected));
    values.set(this.values);
    this.values = values;
  }
}
