// Exporters that serialise whole structs write null, or -1 for an index, where the specification leaves a field out.
import { rewording } from '../../../rig/check/check-value.ts';
import { array, indexInto, map, number, parse, type Schema, tuple } from '../../../rig/check/schema.ts';
import { damaged } from '../../damage.ts';

/** A checked copy of a file's JSON. */
export function parseJson<Value>(schema: Schema<Value>, json: object): Value {
  return rewording(
    (message) => damaged(message.slice(0, -1)),
    () => parse(schema, json),
  );
}

/** A name that nothing depends on, and so counts as absent if it is no string. */
export const label = (value: unknown): string => (typeof value === 'string' ? value : '');

export const float = number();
export const floats = (length: 2 | 3 | 4 | 16): Schema<number[]> => tuple(float, length);

export function nullish<Value>(schema: Schema<Value>): Schema<Value | undefined> {
  return (value, place, root) =>
    value === undefined || value === null ? undefined : schema(value, place, root);
}

export function optionalIndexInto(list: string): Schema<number | undefined> {
  const schema = nullish(indexInto(list));
  return (value, place, root) => (value === -1 ? undefined : schema(value, place, root));
}

/** `fallback` stands in for an absent value, as if the file held it. It is parsed once, but a rig gets its own arrays. */
export function withDefault<Value>(schema: Schema<Value>, fallback: unknown): Schema<Value> {
  const absent = parse(schema, fallback);
  return (value, place, root) => {
    if (value !== undefined && value !== null) return schema(value, place, root);
    return Array.isArray(absent) ? (absent.slice() as Value) : absent;
  };
}

export const listOf = <Item>(item: Schema<Item>) => withDefault(array(item), []);
export const mapOf = <Item>(item: Schema<Item>) => withDefault(map(item), {});
