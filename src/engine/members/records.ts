import type { StructLayout } from '../struct-words.ts';
import { ChangedRanges } from './changed-ranges.ts';
import { resized } from './resized.ts';

/** One field's values for `count` members from `first` on. With a `stride` of 0 they all share one value. */
export interface MemberRun {
  readonly first: number;
  readonly count: number;
  readonly values: Float32Array;
  readonly stride: number;
}

/** How much of something that takes `duration` seconds is done after `elapsed`, from 0 to 1. */
export function progress(elapsed: number, duration: number): number {
  return duration > 0 ? Math.min(Math.max(elapsed / duration, 0), 1) : 1;
}

/** One stream of a crowd: a record for each member, as the GPU takes it. `at` is always the index of a first word. */
export class Records {
  readonly layout: StructLayout;
  count = 0;
  /** Padded to whole rows of four. */
  words = new Uint32Array();
  floats = new Float32Array();
  shorts = new Int16Array();
  /** The members whose records have changed since the GPU had them. */
  readonly changed = new ChangedRanges();

  constructor(layout: StructLayout) {
    this.layout = layout;
  }

  /** Keeps as many records as fit. New ones are zeros. */
  resize(count: number): void {
    const length = count * this.layout.words;
    const words = resized(this.words, 4 * Math.ceil(length / 4)).fill(0, length);
    this.words = words;
    this.floats = new Float32Array(words.buffer, 0, words.length);
    this.shorts = new Int16Array(words.buffer, 0, 2 * words.length);
    this.count = count;
  }

  touch(first: number, count: number): void {
    if (count > 0) this.changed.add(first, first + count);
  }
}

/** Each is a member's state at one moment, and says how that goes on with no further upload. */
export class TimedRecords extends Records {
  readonly #second = this.layout.offsets.second;
  readonly #fraction = this.layout.offsets.fraction;

  /** Seconds from the record's moment to `time`. */
  elapsed(at: number, time: number): number {
    return time - (this.words[at + this.#second] | 0) - this.floats[at + this.#fraction];
  }

  setMoment(at: number, time: number): void {
    this.words[at + this.#second] = Math.floor(time);
    this.floats[at + this.#fraction] = time - Math.floor(time);
  }
}
