export const MEMBER_WORDS = 28;
export const MEMBER_BYTES = 4 * MEMBER_WORDS;

/**
 * Where each field starts in a record, in 32-bit words, as shaders/engine/member.wgsl reads it. A record is a
 * member's state at one moment, `second + fraction`, and how it goes on from there with no further upload.
 */
export const Field = {
  position: 0,
  second: 3,
  scale: 4,
  /** sRGB bytes, then a byte that is 0 for a hidden member. */
  tint: 7,
  /** Where the glide ends. */
  goal: 8,
  fraction: 11,
  /** Four signed 16-bit fractions. */
  rotation: 12,
  /** Seconds left of the glide, and of the fade. */
  glide: 14,
  fade: 15,
  /** Four of each: see layers.ts. */
  layers: 16,
  times: 20,
  speed: 24,
  /** Degrees about Y by which the member still differs from its rotation, and the seconds left to lose them. */
  turn: 25,
  turnSeconds: 26,
  /** The time offset that the member was given, or else the one that its clip started with. Only the CPU reads it. */
  offset: 27,
} as const;

/** How much of something that takes `duration` seconds is done after `elapsed`, from 0 to 1. */
export function progress(elapsed: number, duration: number): number {
  return duration > 0 ? Math.min(Math.max(elapsed / duration, 0), 1) : 1;
}

/** The records of a crowd's members, in the form that the GPU takes. `at` is always the index of a first word. */
export class MemberRecords {
  readonly words: Uint32Array<ArrayBuffer>;
  readonly floats: Float32Array<ArrayBuffer>;
  readonly #shorts: Int16Array;
  readonly #bytes: Uint8ClampedArray;

  /** Takes over as many of the records in `kept` as fit. */
  constructor(count: number, kept?: MemberRecords) {
    this.words = new Uint32Array(count * MEMBER_WORDS);
    this.floats = new Float32Array(this.words.buffer);
    this.#shorts = new Int16Array(this.words.buffer);
    this.#bytes = new Uint8ClampedArray(this.words.buffer);
    if (kept) this.words.set(kept.words.subarray(0, this.words.length));
  }

  get count(): number {
    return this.words.length / MEMBER_WORDS;
  }

  setFloats(at: number, values: ArrayLike<number>, from: number): void {
    for (let i = 0; i < 3; i++) this.floats[at + i] = values[from + i];
  }

  /** Seconds from the record's moment to `time`. */
  elapsed(at: number, time: number): number {
    return time - (this.words[at + Field.second] | 0) - this.floats[at + Field.fraction];
  }

  setMoment(at: number, time: number): void {
    this.words[at + Field.second] = Math.floor(time);
    this.floats[at + Field.fraction] = time - Math.floor(time);
  }

  /** One coordinate of the position, a `share` of the way through the glide. */
  coordinate(at: number, axis: number, share: number): number {
    const start = this.floats[at + Field.position + axis];
    return start + share * (this.floats[at + Field.goal + axis] - start);
  }

  /** Not quite of length 1. */
  readRotation(at: number, out: Float64Array): Float64Array {
    for (let i = 0; i < 4; i++) out[i] = this.#shorts[2 * (at + Field.rotation) + i] / 32767;
    return out;
  }

  setRotation(at: number, values: ArrayLike<number>, from: number): void {
    const length = Math.sqrt(
      values[from] ** 2 + values[from + 1] ** 2 + values[from + 2] ** 2 + values[from + 3] ** 2,
    );
    for (let i = 0; i < 4; i++)
      this.#shorts[2 * (at + Field.rotation) + i] = Math.round((32767 * values[from + i]) / length);
  }

  isMoving(at: number): boolean {
    return this.floats[at + Field.glide] > 0 || this.floats[at + Field.turn] !== 0;
  }

  isTurned(at: number): boolean {
    const axis = this.words[at + Field.rotation] | this.#shorts[2 * (at + Field.rotation) + 2];
    return axis !== 0 || this.floats[at + Field.turn] !== 0;
  }

  isTilted(at: number): boolean {
    const x = 2 * (at + Field.rotation);
    return (this.#shorts[x] | this.#shorts[x + 2]) !== 0;
  }

  /** The most that the member stretches its model along any axis. */
  stretch(at: number): number {
    const { floats } = this;
    return Math.max(
      Math.abs(floats[at + Field.scale]),
      Math.abs(floats[at + Field.scale + 1]),
      Math.abs(floats[at + Field.scale + 2]),
    );
  }

  setTint(at: number, values: ArrayLike<number>, from: number): void {
    for (let i = 0; i < 3; i++) this.#bytes[4 * (at + Field.tint) + i] = 255 * values[from + i];
  }

  isVisible(at: number): boolean {
    return this.#bytes[4 * (at + Field.tint) + 3] !== 0;
  }

  setVisible(at: number, visible: boolean): void {
    this.#bytes[4 * (at + Field.tint) + 3] = Number(visible);
  }
}
