// The vocabulary in which schema.ts describes a file.
import { describeValue, isFloat } from '../../../rig/check/check-value.ts';
import { damaged } from './damage.ts';

export type JsonObject = Readonly<Record<string, unknown>>;

/** Gives a checked copy of a value of the file's JSON, or throws. `root` is the whole of that JSON. */
export type Shape<Value> = (value: unknown, root: JsonObject) => Value;

/** Gathers its place while it is thrown, since spelling out the place of every sound value takes long. */
class Misfit extends Error {
  place = '';
}

function refuse(expected: string, value: unknown): never {
  throw new Misfit(`must be ${expected}, but is ${describeValue(value)}`);
}

function inside<Value>(key: string | number, shape: Shape<Value>, value: unknown, root: JsonObject): Value {
  try {
    return shape(value, root);
  } catch (error) {
    if (error instanceof Misfit)
      error.place = (typeof key === 'number' ? `[${key}]` : `.${key}`) + error.place;
    throw error;
  }
}

/** A checked copy of a file's JSON. */
export function conform<Value>(shape: Shape<Value>, root: JsonObject): Value {
  try {
    return shape(root, root);
  } catch (error) {
    throw error instanceof Misfit ? damaged(`${error.place.slice(1)} ${error.message}`) : error;
  }
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What lies at a path in unchecked JSON, if anything. */
export function dig(json: unknown, ...path: readonly string[]): unknown {
  return path.reduce((value, key) => Object(value)[key], json);
}

/** A copy without these fields. */
export function omit(object: JsonObject, ...keys: readonly string[]): JsonObject {
  const dropped = new Set(keys);
  return Object.fromEntries(Object.entries(object).filter(([key]) => !dropped.has(key)));
}

function isWhole(value: unknown, max: number): value is number {
  return typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= max;
}

export const anything: Shape<unknown> = (value) => value;

export const text: Shape<string> = (value) => (typeof value === 'string' ? value : refuse('a string', value));

/** A name that nothing depends on, and so counts as absent if it is no string. */
export const label: Shape<string> = (value) => (typeof value === 'string' ? value : '');

export const flag: Shape<boolean> = (value) =>
  typeof value === 'boolean' ? value : refuse('true or false', value);

export const float: Shape<number> = (value) => (isFloat(value) ? value : refuse('a finite number', value));

export function whole(max = Number.MAX_SAFE_INTEGER): Shape<number> {
  const expected = `a whole number from 0${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}`;
  return (value) => (isWhole(value, max) ? value : refuse(expected, value));
}

export function oneOf<const Value>(choices: readonly Value[]): Shape<Value> {
  return (value) =>
    choices.includes(value as Value) ? (value as Value) : refuse(`one of ${choices.join(', ')}`, value);
}

/** An index into one of the file's top-level lists. */
export function indexInto(list: string): Shape<number> {
  return (value, root) => {
    const entries = root[list];
    const count = Array.isArray(entries) ? entries.length : 0;
    return isWhole(value, count - 1)
      ? value
      : refuse(`an index below ${count}, the number of ${list}`, value);
  };
}

/** Exporters that serialise whole structs write null for what is absent. */
export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return (value, root) => (value === undefined || value === null ? undefined : shape(value, root));
}

/** Such exporters write -1 for an absent index. */
export function optionalIndexInto(list: string): Shape<number | undefined> {
  const shape = optional(indexInto(list));
  return (value, root) => (value === -1 ? undefined : shape(value, root));
}

/** `fallback` stands in for an absent value, as if the file held it. */
export function withDefault<Value>(shape: Shape<Value>, fallback: unknown): Shape<Value> {
  return (value, root) => shape(value ?? fallback, root);
}

/** An array, empty when absent. */
export function listOf<Value>(shape: Shape<Value>): Shape<Value[]> {
  return (value, root) => {
    const items = value ?? [];
    if (!Array.isArray(items)) return refuse('an array', value);
    return items.map((item, i) => inside(i, shape, item, root));
  };
}

export function floats(length: number): Shape<number[]> {
  const shape = listOf(float);
  return (value, root) =>
    Array.isArray(value) && value.length === length
      ? shape(value, root)
      : refuse(`an array of ${length} numbers`, value);
}

/** An object with any keys, empty when absent. */
export function mapOf<Value>(shape: Shape<Value>): Shape<Map<string, Value>> {
  return (value, root) => {
    const object = value ?? {};
    if (!isObject(object)) return refuse('an object', value);
    const copy = new Map<string, Value>();
    for (const key of Object.keys(object)) copy.set(key, inside(key, shape, object[key], root));
    return copy;
  };
}

/** An object, of which only these fields are kept. */
export function objectOf<Fields extends Record<string, Shape<unknown>>>(
  fields: Fields,
): Shape<{ [Key in keyof Fields]: ReturnType<Fields[Key]> }> {
  const [keys, shapes] = [Object.keys(fields), Object.values(fields)];
  return (value, root) => {
    if (!isObject(value)) return refuse('an object', value);
    // Starting from an object that has every key, no assignment changes its layout.
    const copy: Record<string, unknown> = { ...fields };
    for (let i = 0; i < keys.length; i++) copy[keys[i]] = inside(keys[i], shapes[i], value[keys[i]], root);
    return copy as { [Key in keyof Fields]: ReturnType<Fields[Key]> };
  };
}
