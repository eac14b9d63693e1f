import { enforceLimit, LIMITS } from '../limits.ts';
import type { TextScanner } from '../text/text-scanner.ts';
import { ABSENT, type ObjData } from './obj-data.ts';
import { hasValue } from './statement-text.ts';

const SPACE = 32;
const HASH = 35;
const PLUS = 43;
const MINUS = 45;
const SLASH = 47;
const ZERO = 48;
const NINE = 57;
const BACKSLASH = 92;

/** What a corner's three indices count, and how many numbers each has. */
const LISTS = [
  { size: 3, keyword: 'v' },
  { size: 2, keyword: 'vt' },
  { size: 3, keyword: 'vn' },
] as const;

/** Reads `f` statements, from just after the keyword. */
export class FaceParser {
  readonly #scanner: TextScanner;
  readonly #data: ObjData;
  /** For each list, the highest index and its line. They are checked at the end, since faces may come first. */
  readonly #highest = new Float64Array(3);
  readonly #highestLine = new Float64Array(3);

  constructor(scanner: TextScanner, data: ObjData) {
    this.#scanner = scanner;
    this.#data = data;
  }

  /** Adds a face, unless it has fewer than three corners. */
  face(): boolean {
    const { corners, faces } = this.#data;
    const start = corners.length;
    const most = start + 3 * LIMITS.corners;
    while (corners.length <= most && hasValue(this.#scanner)) this.#corners(most);
    const count = (corners.length - start) / 3;
    if (count > LIMITS.corners) enforceLimit('corners', count, 'at least');
    if (count < 3) {
      corners.length = start;
      return false;
    }
    const face = faces.extend(1);
    faces.values[face] = corners.length;
    return true;
  }

  /** Refuses an index beyond its list. Exporters that leave out all uvs or normals may still refer to them. */
  checkIndices(): void {
    const { corners } = this.#data;
    for (const [slot, { keyword }] of LISTS.entries()) {
      const count = this.#count(slot);
      if (this.#highest[slot] <= count) continue;
      if (slot === 0 || count > 0) {
        this.#scanner.line = this.#highestLine[slot];
        throw this.#outOfRange(this.#highest[slot], keyword, `the file has ${count}`);
      }
      for (let at = slot; at < corners.length; at += 3) corners.values[at] = ABSENT;
    }
  }

  /** Reads one corner, and any that follow it after a single space, until the list is longer than `most`. */
  #corners(most: number): void {
    const scanner = this.#scanner;
    const { bytes } = scanner;
    const { corners } = this.#data;
    const highest = this.#highest;
    const end = bytes.length;
    let { at } = scanner;
    let byte = bytes[at];
    do {
      scanner.at = at;
      const corner = corners.extend(3);
      const { values } = corners;
      values[corner + 1] = ABSENT;
      values[corner + 2] = ABSENT;
      for (let slot = 0; ; slot++) {
        const negative = byte === MINUS;
        if (negative || byte === PLUS) byte = ++at < end ? bytes[at] : SPACE;
        let index = 0;
        for (; byte >= ZERO && byte <= NINE; byte = ++at < end ? bytes[at] : SPACE)
          index = index * 10 + (byte - ZERO);

        if (index === 0) {
          if (slot === 0) throw this.#malformed();
        } else if (negative) {
          values[corner + slot] = this.#countBack(slot, index);
        } else {
          values[corner + slot] = index - 1;
          if (index > highest[slot]) {
            highest[slot] = index;
            this.#highestLine[slot] = scanner.line;
          }
        }
        if (byte !== SLASH || slot === 2) break;
        byte = ++at < end ? bytes[at] : SPACE;
      }
      if (byte > SPACE && byte !== HASH && byte !== BACKSLASH && byte !== SLASH) throw this.#malformed();
      byte = byte === SPACE && at + 1 < end ? bytes[++at] : SPACE;
    } while (byte >= ZERO && byte <= NINE && corners.length <= most);
    scanner.at = at;
  }

  #count(slot: number): number {
    const { positions, uvs, normals } = this.#data;
    return (slot === 0 ? positions : slot === 1 ? uvs : normals).length / LISTS[slot].size;
  }

  #countBack(slot: number, back: number): number {
    const count = this.#count(slot);
    if (back <= count) return count - back;
    if (slot > 0 && count === 0) return ABSENT;
    throw this.#outOfRange(-back, LISTS[slot].keyword, `only ${count} come before it`);
  }

  #outOfRange(index: number, keyword: string, truth: string): Error {
    return this.#scanner.error(
      `a face uses "${keyword}" number ${index}, and ${truth}. Lines may be missing: export the model again.`,
    );
  }

  #malformed(): Error {
    return this.#scanner.error(
      `${this.#scanner.quoteWord()} is not a corner of a face. Write v, v/vt, v//vn or v/vt/vn, with numbers counted from 1.`,
    );
  }
}
