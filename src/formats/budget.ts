import { RigstageError } from '../rig/error.ts';

const MIB = 2 ** 20;
const ALLOWANCE = 64 * MIB;
/** Dozens of sparse morph targets make a valid file grow tens of times. */
const GROWTH = 100;
const CEILING = 2048 * MIB;

/** Bounds the memory that a file can claim by stating a huge count, or by using the same bytes many times. */
export class Budget {
  readonly #limit: number;
  #spent = 0;

  constructor(fileBytes: number) {
    this.#limit = Math.min(ALLOWANCE + GROWTH * fileBytes, CEILING);
  }

  /** To be called before allocating. */
  spend(bytes: number, place: string): void {
    this.#spent += bytes;
    if (this.#spent <= this.#limit) return;
    throw new RigstageError(
      'too-large',
      `${place} takes the model past ${Math.round(this.#limit / MIB)} MiB, the most that a file of its size may unpack to. Simplify the model, or export it again.`,
    );
  }
}
