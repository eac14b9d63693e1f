/** Longer strings are paths and names, which seldom repeat. */
const LONGEST_KEPT = 32;
const SLOTS = 1024;

const decoder = new TextDecoder();

/** Decodes the strings of a file. The same few hundred make up nearly all of them, so short ones are remembered. */
export class StringReader {
  readonly #bytes: Uint8Array;
  readonly #known = new Array<string>(SLOTS).fill('');

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  read(start: number, end: number): string {
    const bytes = this.#bytes;
    const length = end - start;
    if (length === 0) return '';
    if (length > LONGEST_KEPT) return decoder.decode(bytes.subarray(start, end));
    let hash = length;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) | 0;
    const slot = hash & (SLOTS - 1);
    const known = this.#known[slot];
    if (known.length === length) {
      let same = 0;
      while (same < length && bytes[start + same] < 128 && known.charCodeAt(same) === bytes[start + same])
        same++;
      if (same === length) return known;
    }
    this.#known[slot] = decoder.decode(bytes.subarray(start, end));
    return this.#known[slot];
  }
}
