/**
 * Returns the same value for the same key, computing it when first asked. What is computed for an object is kept only
 * while that object lives.
 */
export function memoize<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const [ofObjects, ofOthers] = [new WeakMap<Key & object, Value>(), new Map<Key, Value>()];
  return (key) => {
    const known = (key === Object(key) ? ofObjects : ofOthers) as Map<Key, Value>;
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** Calls `load` once, for all who ask. A failure is not kept, so that a later call tries again. */
export function once<Value>(load: () => Promise<Value>): () => Promise<Value> {
  let loading: Promise<Value> | undefined;
  return () => {
    loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    });
    return loading;
  };
}
