import { effect, type ReadonlySignal, signal } from '@preact/signals';

/**
 * The answer to `ask`, which is asked again whenever a signal that it read at once changes.
 * Until the answer to the latest question comes, the value is `meanwhile`.
 */
export function asyncSignal<Value>(
  meanwhile: Value,
  ask: () => Promise<Value> | undefined,
): ReadonlySignal<Value> {
  const answer = signal(meanwhile);
  effect(() => {
    let isLatest = true;
    answer.value = meanwhile;
    void ask()?.then((value) => {
      if (isLatest) answer.value = value;
    });
    return () => {
      isLatest = false;
    };
  });
  return answer;
}
