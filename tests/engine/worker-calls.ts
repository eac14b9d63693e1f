import { vi } from 'vitest';

/**
 * Gives a function that lists the calls made to workers from now on. It leaves out the parting message to an idle
 * worker, which any stage on the page may send at any time.
 */
export function watchCalls() {
  const { mock } = vi.spyOn(Worker.prototype, 'postMessage');
  return () =>
    mock.calls.flatMap(([{ path }], index) => (path ? { name: path[0], worker: mock.contexts[index] } : []));
}
