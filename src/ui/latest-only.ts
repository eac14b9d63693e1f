/** Runs `job` for one value at a time. Of the values that arrive meanwhile, only the last is run. */
export function latestOnly<Value>(job: (value: Value) => Promise<void>): (value: Value) => Promise<void> {
  const waiting: Value[] = [];
  let running = false;
  return async (value) => {
    waiting[0] = value;
    if (running) return;
    running = true;
    try {
      while (waiting.length > 0) await job(waiting.pop() as Value);
    } finally {
      running = false;
    }
  };
}
