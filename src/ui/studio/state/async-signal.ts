import { effect, type ReadonlySignal, signal } from '@preact/signals';

/**
 * A signal with the result of `ask`, which is called again whenever a signal that it read synchronously changes. While
 * the latest call is pending, the value is `meanwhile`.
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
