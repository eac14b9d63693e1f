export type JsonObject = Readonly<Record<string, unknown>>;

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
