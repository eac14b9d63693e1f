/** Gives the same object for the same key, computing it when first asked. */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Gives the first result that `load` brings. A failure is not kept, so that a later call tries again. */
export function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let value: Value | undefined;
  return async () => {
    value ??= await load();
    return value;
  };
}
