import type { Bytes } from '../../model-file.ts';

/** A whole number is a `bigint` only where a double cannot hold it. */
export type Value = number | bigint | string | Bytes;

/** What a record is charged each time that it is listed, which bounds the work that shared objects can cause. */
export const RECORD_COST = 64;

export type Numbers = Float64Array | Float32Array | Int32Array | number[];
export type NumbersType<Result extends Numbers> = new (length: number) => Result;

/** What both encodings are made of: a name, then values or one array, then more records. */
export interface FbxRecord {
  readonly name: string;
  values(): readonly Value[];
  children(): readonly FbxRecord[];
  /** Decodes the record's array. Until then it costs nothing, so that arrays that are not needed are never inflated. */
  array<Result extends Numbers>(type: NumbersType<Result>): Result;
  /** The bits of an array of 32-bit floats, some of which hold packed integers. */
  bits(): Int32Array;
}

export type Fields = ReadonlyMap<string, FbxRecord>;

/** The first record of each name. */
export function byName(records: readonly FbxRecord[] = []): Fields {
  const fields = new Map<string, FbxRecord>();
  for (const record of records) if (!fields.has(record.name)) fields.set(record.name, record);
  return fields;
}

export const fieldsOf = (record: FbxRecord | undefined): Fields => byName(record?.children());

export const asText = (value: Value | undefined): string => (typeof value === 'string' ? value : '');

export const textOf = (record: FbxRecord | undefined): string => asText(record?.values()[0]);

/** A missing record has an empty array. */
export function arrayOf<Result extends Numbers>(
  record: FbxRecord | undefined,
  type: NumbersType<Result>,
): Result {
  return record?.array(type) ?? new type(0);
}
