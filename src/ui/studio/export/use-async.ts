import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../rig/error.ts';

export interface AsyncResult<Value> {
  readonly value?: Value;
  readonly failure?: string;
  /** While this is true, the other fields hold the previous result. */
  readonly isPending: boolean;
}

/** Calls `ask` again whenever one of `inputs` changes, and aborts the previous call. */
export function useAsync<Value>(
  ask: (signal: AbortSignal) => Promise<Value>,
  inputs: readonly unknown[],
): AsyncResult<Value> {
  const [last, setLast] = useState<{ value?: Value; failure?: string; inputs?: readonly unknown[] }>({});
  useEffect(() => {
    const asking = new AbortController();
    void ask(asking.signal)
      .then(
        (value) => ({ value }),
        (error) => ({ failure: messageOf(error) }),
      )
      .then((result) => asking.signal.aborted || setLast({ ...result, inputs }));
    return () => asking.abort();
  }, inputs);
  return { ...last, isPending: !last.inputs?.every((input, i) => Object.is(input, inputs[i])) };
}
