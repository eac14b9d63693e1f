const NUMBERS = { Float32Array, Uint8Array, Uint16Array, Uint32Array };

/**
 * What turns one value into another, as JSON: a new `value`, a new typed array, or the `fields` that differ in an
 * object or an array. With none of them, the value is gone.
 */
export interface Difference {
  readonly value?: unknown;
  readonly numbers?: readonly [kind: keyof typeof NUMBERS, values: readonly number[]];
  readonly fields?: Readonly<Record<string, Difference>>;
  /** Given for an array. */
  readonly length?: number;
}

type Fields = Readonly<Record<string, unknown>>;

const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !ArrayBuffer.isView(value) ? (value as Fields) : {};

/** Passes over all that the two share, as versions of a project do. Throws if over `most` values are new. */
export function findDifference(before: unknown, after: unknown, most: number): Difference {
  let count = 0;
  const find = (was: unknown, now: unknown): Difference => {
    count += ArrayBuffer.isView(now) ? (now as Float32Array).length : 1;
    if (count > most) throw new RangeError(`The difference has over ${most} values.`);
    if (typeof now !== 'object' || now === null) return { value: now };
    if (ArrayBuffer.isView(now))
      return { numbers: [now.constructor.name as keyof typeof NUMBERS, [...(now as Float32Array)]] };
    const [old, next] = [fieldsOf(was), fieldsOf(now)];
    const changed = Object.keys({ ...old, ...next }).filter((key) => old[key] !== next[key]);
    const fields = Object.fromEntries(changed.map((key) => [key, find(old[key], next[key])]));
    return { fields, ...(Array.isArray(now) && { length: now.length }) };
  };
  return find(before, after);
}

export function applyDifference(before: unknown, { value, numbers, fields, length }: Difference): unknown {
  if (numbers) return new NUMBERS[numbers[0]](numbers[1]);
  if (!fields) return value;
  const after = { ...fieldsOf(before) };
  for (const [key, difference] of Object.entries(fields)) {
    after[key] = applyDifference(after[key], difference);
    if (after[key] === undefined) delete after[key];
  }
  return length === undefined ? after : Array.from({ ...after, length });
}
