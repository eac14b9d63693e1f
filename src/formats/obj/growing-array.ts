/** A typed array that grows by doubling. Only the first `length` of `values` count. */
export class GrowingArray<Values extends Float32Array | Int32Array> {
  values: Values;
  length = 0;

  /** `room` is used until it is full. */
  constructor(room: Values) {
    this.values = room;
  }

  /** Adds `count` places, and returns the index of the first. It may replace `values`. */
  extend(count: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.values.length) this.#grow();
    return start;
  }

  #grow(): void {
    const kind = this.values.constructor as new (length: number) => Values;
    const values = new kind(Math.max(2 * this.length, 1024));
    values.set(this.values);
    this.values = values;
  }
}
