import { checkIndex, refuse } from './check-value.ts';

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
      for (let i = 0; i < array.length; i++) {
        if (!Number.isFinite(array[i])) refuse(`${place}[${i}]`, 'a finite number', array[i]);
      }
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
    let largest = this.#largest.get(array);
    if (largest === undefined) {
      largest = -1;
      for (let i = 0; i < array.length; i++) if (array[i] > largest) largest = array[i];
      this.#largest.set(array, largest);
    }
    if (largest >= count) checkIndex(largest, `${place}[${array.indexOf(largest)}]`, count, things);
  }
}
