/** A WGSL struct, in 32-bit words. */
export interface StructLayout {
  readonly words: number;
  /** Where each field starts. */
  readonly offsets: Readonly<Record<string, number>>;
}

/** The words of a struct with these fields, and zeros for the rest. Integers and floats are the caller's to store. */
export function structWords(
  { words, offsets }: StructLayout,
  fields: Readonly<Record<string, number | readonly number[]>>,
): number[] {
  const values = new Array<number>(words).fill(0);
  for (const name in fields) {
    const value = fields[name];
    if (typeof value === 'number') values[offsets[name]] = value;
    else values.splice(offsets[name], value.length, ...value);
  }
  return values;
}
