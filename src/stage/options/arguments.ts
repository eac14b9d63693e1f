// Checks of what callers pass. They run on the page, so that a mistake throws where it was made.
import { checkNumber, checkNumbers, isFloat, refuse } from '../../rig/check/check-value.ts';
import type { Rig, Vec3 } from '../../rig/rig.ts';

const EXPONENT = 0x7f800000;
const EXPONENT_STEP = 0x00800000;

export function checkCount(value: number, place: string): void {
  if (!Number.isInteger(value) || value < 0) refuse(place, 'a whole number, 0 or more', value);
}

/** Throws for a name that a rig lacks, and lists those that it has. */
export function refuseName(place: string, rig: Rig, names: readonly string[], wanted: unknown): never {
  const listed = names.slice(0, 20).map((name, index) => (name ? JSON.stringify(name) : index));
  const more = names.length > 20 ? ', …' : '';
  refuse(place, `one that ${rig.name} has (${listed.join(', ') || 'it has none'}${more})`, wanted);
}

/** How many members `values` cover. They must be `size` for each of at most `most`. */
export function countIn(values: ArrayLike<unknown>, place: string, size: number, most: number): number {
  if (!Array.isArray(values) && !ArrayBuffer.isView(values))
    refuse(place, 'an array or a typed array', values);
  if (values.length % size !== 0 || values.length > size * most) {
    refuse(`${place}.length`, `${size} for each of at most ${most} members`, values.length);
  }
  return values.length / size;
}

/** Only NaN and the infinities have every bit of the exponent set, so only they carry into the sign. */
function allFinite({ buffer, byteOffset, length }: Float32Array): boolean {
  const words = new Int32Array(buffer, byteOffset, length);
  let carries = 0;
  let i = 0;
  for (; i + 4 <= length; i += 4) {
    carries |=
      ((words[i] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 1] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 2] & EXPONENT) + EXPONENT_STEP) |
      ((words[i + 3] & EXPONENT) + EXPONENT_STEP);
  }
  for (; i < length; i++) carries |= (words[i] & EXPONENT) + EXPONENT_STEP;
  return carries >= 0;
}

/** Copies finite numbers into `floats`, which is as long. */
export function copyFloats(values: ArrayLike<unknown>, place: string, floats: Float32Array): Float32Array {
  if (ArrayBuffer.isView(values) && typeof values[0] === 'number') {
    floats.set(values as ArrayLike<number>);
    if (allFinite(floats)) return floats;
  }
  for (let i = 0; i < floats.length; i++) {
    const value: unknown = values[i];
    if (typeof value !== 'boolean' && !isFloat(value)) refuse(`${place}[${i}]`, 'a finite number', value);
    floats[i] = Number(value);
  }
  return floats;
}

export function checkPoint(x: number, y: number): void {
  checkNumber(x, 'x');
  checkNumber(y, 'y');
}

export function toVec3(point: ArrayLike<number>, place: string): Vec3 {
  const values = ArrayBuffer.isView(point) ? Array.from(point) : (point as number[]);
  checkNumbers(values, place, 3);
  return [values[0], values[1], values[2]];
}

/**
 * For arguments that are read later. The caller may reuse its arrays meanwhile, and structuredClone would refuse the
 * proxies of a reactive framework. No valid argument is deeper than `depth`, and one that is may hold a cycle.
 */
export function plainCopy<Value>(value: Value, depth = 3): Value {
  if (typeof value !== 'object' || !value || value instanceof DataView || depth === 0) return value;
  if (ArrayBuffer.isView(value)) return (value as unknown as Float32Array).slice() as Value;
  if (Array.isArray(value)) return value.map((item) => plainCopy(item, depth - 1)) as Value;
  const fields = Object.entries(value).map(([name, field]) => [name, plainCopy(field, depth - 1)]);
  return Object.fromEntries(fields) as Value;
}
