/** A growing array of rows of four 32-bit words, which is how shaders read data on both back ends. */
export class Rows {
  words = new Uint32Array(256);
  floats = new Float32Array(this.words.buffer);
  count = 0;

  /** Adds rows of zeros, and gives the address of the first. It may replace `words` and `floats`. */
  reserve(rows: number): number {
    const address = this.count;
    this.count += rows;
    if (4 * this.count > this.words.length) {
      const grown = new Uint32Array(8 * this.count);
      grown.set(this.words);
      this.words = grown;
      this.floats = new Float32Array(grown.buffer);
    }
    return address;
  }

  setWords(address: number, values: ArrayLike<number>, column = 0): void {
    this.words.set(values, 4 * address + column);
  }

  setFloats(address: number, values: ArrayLike<number>, column = 0): void {
    this.floats.set(values, 4 * address + column);
  }

  finish(): Uint32Array<ArrayBuffer> {
    return this.words.slice(0, 4 * this.count);
  }
}
