export type JsonObject = Readonly<Record<string, unknown>>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** What lies at a path in unchecked JSON, if anything. */
export function dig(json: unknown, ...path: readonly string[]): unknown {
  let value = json;
  for (const key of path) value = (value as JsonObject | undefined)?.[key];
  return value;
}

/** A copy without these fields. */
export function omit(object: JsonObject, ...keys: readonly string[]): JsonObject {
  return Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** An entry of one of the file's lists, as a message shows it: `meshes[2] ("Head")`. */
export function entryName(list: string, index: number, name?: string): string {
  return name ? `${list}[${index}] ("${name}")` : `${list}[${index}]`;
}
