import { checkIndex, refuse } from './check-value.ts';

const ROUGH_BELOW = 1e9;

/** The largest absolute value. */
export function exactMagnitude(a: Float32Array): number {
  let most = 0;
  for (let i = 0; i < a.length; i++) most = Math.max(most, Math.abs(a[i]));
  return most;
}

// These two loops see every number of a model. Taking eight a step nearly halves their time.

function findMagnitude(a: Float32Array): number {
  // Adding is quicker than comparing, so each eight are bounded by their sum. `Math.max` passes a NaN on.
  let most = 0;
  let i = 0;
  for (const end = a.length - 7; i < end; i += 8) {
    const first = Math.abs(a[i]) + Math.abs(a[i + 1]) + (Math.abs(a[i + 2]) + Math.abs(a[i + 3]));
    const second = Math.abs(a[i + 4]) + Math.abs(a[i + 5]) + (Math.abs(a[i + 6]) + Math.abs(a[i + 7]));
    most = Math.max(most, first + second);
  }
  for (; i < a.length; i++) most = Math.max(most, Math.abs(a[i]));
  return most > ROUGH_BELOW ? exactMagnitude(a) : most;
}

function findLargest(a: Uint16Array | Uint32Array): number {
  // A mesh's indices mostly rise, so going backwards a larger one is rare, and the branch is well predicted.
  let most = -1;
  let i = a.length - 8;
  for (; i >= 0; i -= 8) {
    const inFirst = a[i] > most || a[i + 1] > most || a[i + 2] > most || a[i + 3] > most;
    if (inFirst || a[i + 4] > most || a[i + 5] > most || a[i + 6] > most || a[i + 7] > most)
      most = Math.max(a[i], a[i + 1], a[i + 2], a[i + 3], a[i + 4], a[i + 5], a[i + 6], a[i + 7]);
  }
  for (i += 7; i >= 0; i--) most = Math.max(most, a[i]);
  return most;
}

/**
 * Checks the typed arrays of one rig, reading each once however many meshes or tracks share it. A reader that scans its
 * finished arrays with one saves `checkRig` a second scan.
 */
export class ArrayChecker {
  readonly #passed = new Map<string, WeakSet<object>>();
  /** The largest index in an array of them, or the magnitude of anything else. */
  readonly #found = new WeakMap<object, number>();

  /** Runs `check`, unless `subject` has already passed the check called `kind`. */
  once(kind: string, subject: object, check: () => void): void {
    if (this.#passed.get(kind)?.has(subject)) return;
    check();
    this.pass(kind, subject);
  }

  /** Notes that `subject` is known to pass the check called `kind`. */
  pass(kind: string, subject: object): void {
    this.#passed.set(kind, (this.#passed.get(kind) ?? new WeakSet()).add(subject));
  }

  /** Calls `find` only the first time that it is asked about this object. */
  findOnce<Subject extends object>(array: Subject, find: (array: Subject) => number): number {
    let found = this.#found.get(array);
    if (found === undefined) {
      found = find(array);
      this.#found.set(array, found);
    }
    return found;
  }

  /** The index of the first NaN or Infinity, or -1. */
  firstNonFinite(array: Float32Array): number {
    return Number.isFinite(this.magnitude(array)) ? -1 : array.findIndex((value) => !Number.isFinite(value));
  }

  /** The largest absolute value. Below `ROUGH_BELOW` it may be up to eight times too large, but is never too small. */
  magnitude(array: Float32Array): number {
    return this.findOnce(array, findMagnitude);
  }

  /** -1 for an empty array. */
  largest(array: Uint16Array | Uint32Array): number {
    return this.findOnce(array, findLargest);
  }

  floats(array: Float32Array, place: string): void {
    if (!(array instanceof Float32Array)) refuse(place, 'a Float32Array', array);
    const at = this.firstNonFinite(array);
    if (at >= 0) refuse(`${place}[${at}]`, 'a finite number', array[at]);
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
    const largest = this.largest(array);
    if (largest >= count) checkIndex(largest, `${place}[${array.indexOf(largest)}]`, count, things);
  }
}
