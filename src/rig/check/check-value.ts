import { RigstageError } from '../error.ts';

/** A short description of any value, for a message. */
export function describeValue(value: unknown): string {
  if (value === undefined) return 'missing';
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (ArrayBuffer.isView(value)) return `a ${value.constructor.name}`;
  if (!Array.isArray(value)) return 'an object';
  const isBrief = value.length <= 6 && value.every((item) => typeof item === 'number');
  return isBrief ? `[${value.join(', ')}]` : `an array of ${value.length}`;
}

export function refuse(place: string, expected: string, found: unknown): never {
  throw new RigstageError('invalid-rig', `${place} must be ${expected}, but is ${describeValue(found)}.`);
}

/** Runs `check`, and replaces an error from `refuse` with the one that `reword` makes of its message. */
export function rewording<Result>(reword: (message: string) => RigstageError, check: () => Result): Result {
  try {
    return check();
  } catch (error) {
    throw error instanceof RigstageError && error.code === 'invalid-rig' ? reword(error.message) : error;
  }
}

/** Runs checks on the arguments of `call`, and names it in what they throw. */
export function checked<Result>(call: string, check: () => Result): Result {
  return rewording((message) => new RigstageError('invalid-argument', `${call}: ${message}`), check);
}

/** Whether the value is a number that stays finite in the GPU's 32 bits. */
export function isFloat(value: unknown): value is number {
  return typeof value === 'number' && Number.isFinite(Math.fround(value));
}

export function checkObject(value: unknown, place: string): asserts value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(place, 'an object', value);
}

export function checkArray(value: unknown, place: string): asserts value is readonly unknown[] {
  if (!Array.isArray(value)) refuse(place, 'an array', value);
}

export function checkString(value: unknown, place: string): string {
  return typeof value === 'string' ? value : refuse(place, 'a string', value);
}

export function checkChoice<Value>(value: unknown, place: string, choices: readonly Value[]): Value {
  if (choices.includes(value as Value)) return value as Value;
  refuse(place, `one of ${choices.map(describeValue).join(', ')}`, value);
}

/** A misspelt field would otherwise leave its default in force, with no sign of why. */
export function checkFields(value: object, place: string, names: readonly string[]): void {
  checkObject(value, place);
  for (const name of Object.keys(value)) checkChoice(name, `a field of ${place}`, names);
}

/** Such as `3,600` or `1e+15`. */
const spell = (bound: number): string =>
  Math.abs(bound) > 1e9 ? bound.toExponential() : bound.toLocaleString('en');

export function checkNumber(value: unknown, place: string, min = -Infinity, max = Infinity): number {
  if (isFloat(value) && value >= min && value <= max) return value;
  if (typeof value === 'number' && value < min) refuse(place, `at least ${spell(min)}`, value);
  if (typeof value === 'number' && value > max) refuse(place, `at most ${spell(max)}`, value);
  refuse(place, 'a finite number', value);
}

export function checkPositive(value: number, place: string): void {
  if (!isFloat(value) || value <= 0) refuse(place, 'a number above 0', value);
}

const isWhole = (value: unknown): value is number => Number.isInteger(value);

export function checkWhole(value: unknown, place: string, min: number, max: number): number {
  if (isWhole(value) && value >= min && value <= max) return value;
  refuse(place, `a whole number from ${min} ${max < Number.MAX_SAFE_INTEGER ? `to ${max}` : 'up'}`, value);
}

export function checkNumbers(
  values: readonly number[],
  place: string,
  length: number,
  min = -Infinity,
  max = Infinity,
): void {
  if (!Array.isArray(values) || values.length !== length) {
    refuse(place, `an array of ${length} numbers`, values);
  }
  for (let i = 0; i < length; i++) {
    const value = values[i];
    // Spelling out the place takes longer than the check.
    if (!(isFloat(value) && value >= min && value <= max)) checkNumber(value, `${place}[${i}]`, min, max);
  }
}

/** Checks a quaternion or an axis, which is normalised before use and so must have a length. */
export function checkDirection(values: readonly number[], place: string, length: number): void {
  checkNumbers(values, place, length);
  const squares = values.reduce((sum, value) => sum + value * value, 0);
  if (Math.fround(squares) === 0) refuse(place, 'of some length other than 0', values);
}

/** `things` names what is indexed, in the plural. */
export function checkIndex(value: unknown, place: string, count: number, things: string): number {
  if (isWhole(value) && value >= 0 && value < count) return value;
  refuse(place, `an index below ${count}, the number of ${things}`, value);
}

export function checkLength(array: ArrayLike<unknown>, place: string, length: number, reason: string): void {
  if (array.length !== length) refuse(`${place}.length`, `${length} (${reason})`, array.length);
}
