import { checkIndex, refuse } from './check-value.ts';

/** The index of the first NaN or Infinity, or -1. */
export function findNonFinite(array: Float32Array): number {
  // No count of floats can overflow a double, so a sum is finite just if every term is. Fours add side by side.
  let sum = 0;
  let i = 0;
  for (const end = array.length - 3; i < end; i += 4)
    sum += array[i] + array[i + 1] + (array[i + 2] + array[i + 3]);
  for (; i < array.length; i++) sum += array[i];
  return Number.isFinite(sum) ? -1 : array.findIndex((value) => !Number.isFinite(value));
}

/** -1 for an empty array. */
export function largestOf(array: Uint16Array | Uint32Array): number {
  let largest = -1;
  for (let i = 0; i < array.length; i++) if (array[i] > largest) largest = array[i];
  return largest;
}

/** Checks the typed arrays of one rig, reading each once however many meshes or tracks share it. */
export class ArrayChecker {
  readonly #passed = new Map<string, Set<object>>();
  readonly #largest = new Map<object, number>();

  /** Runs `check`, unless `subject` has already passed the check called `kind`. */
  once(kind: string, subject: object, check: () => void): void {
    const passed = this.#passed.get(kind) ?? new Set();
    if (passed.has(subject)) return;
    check();
    this.#passed.set(kind, passed.add(subject));
  }

  floats(array: Float32Array, place: string): void {
    if (!(array instanceof Float32Array)) refuse(place, 'a Float32Array', array);
    this.once('finite', array, () => {
      const at = findNonFinite(array);
      if (at >= 0) refuse(`${place}[${at}]`, 'a finite number', array[at]);
    });
  }

  fractions(array: Float32Array, place: string): void {
    if (!(array instanceof Float32Array)) refuse(place, 'a Float32Array', array);
    this.once('fractions', array, () => {
      for (let i = 0; i < array.length; i++) {
        if (!(array[i] >= 0 && array[i] <= 1)) refuse(`${place}[${i}]`, 'from 0 to 1', array[i]);
      }
    });
  }

  indices(array: Uint16Array | Uint32Array, place: string, count: number, things: string): void {
    const largest = this.#largest.get(array) ?? largestOf(array);
    this.#largest.set(array, largest);
    if (largest >= count) checkIndex(largest, `${place}[${array.indexOf(largest)}]`, count, things);
  }
}
