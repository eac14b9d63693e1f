// The vocabulary in which schema.ts describes a file.
import { describeValue, isFloat } from '../../rig/check-value.ts';
import { damaged } from './damage.ts';

type JsonObject = Readonly<Record<string, unknown>>;

/** Gives a checked copy of a value of the file's JSON, or throws. `root` is the whole of that JSON. */
export type Shape<Value> = (value: unknown, place: string, root: JsonObject) => Value;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function refuse(place: string, expected: string, value: unknown): never {
  throw damaged(`${place} must be ${expected}, but is ${describeValue(value)}`);
}

export const anything: Shape<unknown> = (value) => value;

export const text: Shape<string> = (value, place) =>
  typeof value === 'string' ? value : refuse(place, 'a string', value);

export const flag: Shape<boolean> = (value, place) =>
  typeof value === 'boolean' ? value : refuse(place, 'true or false', value);

export const float: Shape<number> = (value, place) =>
  isFloat(value) ? value : refuse(place, 'a finite number', value);

export function whole(max = Number.MAX_SAFE_INTEGER): Shape<number> {
  const expected = `a whole number from 0${max < Number.MAX_SAFE_INTEGER ? ` to ${max}` : ' up'}`;
  return (value, place) =>
    typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= max
      ? value
      : refuse(place, expected, value);
}

export function oneOf<const Value>(choices: readonly Value[]): Shape<Value> {
  return (value, place) =>
    choices.find((choice) => choice === value) ?? refuse(place, `one of ${choices.join(', ')}`, value);
}

/** An index into one of the file's top-level lists. */
export function indexInto(list: string): Shape<number> {
  return (value, place, root) => {
    const count = Array.isArray(root[list]) ? root[list].length : 0;
    if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value < count) return value;
    return refuse(place, `an index below ${count}, the number of ${list}`, value);
  };
}

/** Exporters that serialise whole structs write null for what is absent. */
export function optional<Value>(shape: Shape<Value>): Shape<Value | undefined> {
  return (value, place, root) =>
    value === undefined || value === null ? undefined : shape(value, place, root);
}

/** Such exporters write -1 for an absent index. */
export function optionalIndexInto(list: string): Shape<number | undefined> {
  const shape = optional(indexInto(list));
  return (value, place, root) => (value === -1 ? undefined : shape(value, place, root));
}

/** `fallback` stands in for an absent value, as if the file held it. */
export function withDefault<Value>(shape: Shape<Value>, fallback: unknown): Shape<Value> {
  return (value, place, root) => shape(value ?? fallback, place, root);
}

/** An array, empty when absent. */
export function listOf<Value>(shape: Shape<Value>): Shape<Value[]> {
  return (value, place, root) => {
    const items = value ?? [];
    if (!Array.isArray(items)) return refuse(place, 'an array', value);
    return items.map((item, i) => shape(item, `${place}[${i}]`, root));
  };
}

export function floats(length: number): Shape<number[]> {
  const shape = listOf(float);
  return (value, place, root) =>
    Array.isArray(value) && value.length === length
      ? shape(value, place, root)
      : refuse(place, `an array of ${length} numbers`, value);
}

/** An object with any keys, empty when absent. */
export function mapOf<Value>(shape: Shape<Value>): Shape<Map<string, Value>> {
  return (value, place, root) => {
    const object = value ?? {};
    if (!isObject(object)) return refuse(place, 'an object', value);
    return new Map(Object.entries(object).map(([key, item]) => [key, shape(item, `${place}.${key}`, root)]));
  };
}

/** An object, of which only these fields are kept. */
export function objectOf<Fields extends Record<string, Shape<unknown>>>(
  fields: Fields,
): Shape<{ [Key in keyof Fields]: ReturnType<Fields[Key]> }> {
  const entries = Object.entries(fields);
  return (value, place, root) => {
    if (!isObject(value)) return refuse(place, 'an object', value);
    const copy: Record<string, unknown> = {};
    for (const [key, shape] of entries) copy[key] = shape(value[key], place ? `${place}.${key}` : key, root);
    return copy as { [Key in keyof Fields]: ReturnType<Fields[Key]> };
  };
}
