import { expect, onTestFinished, test, vi } from 'vitest';
import { polled } from '../../src/engine/webgpu/poll-device.ts';

test('a device that answers only when work is submitted is asked until it does, and then left alone', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const doneAt = Date.now() + 20;
  const device = { queue: {} };
  const pending = new Promise((resolve) => {
    device.queue.submit = vi.fn(() => Date.now() >= doneAt && resolve(Date.now()));
  });
  const answered = polled(device, pending);
  await vi.advanceTimersByTimeAsync(100);
  // Half of a display frame at 60 Hz.
  expect((await answered) - doneAt).toBeLessThan(8);
  expect(device.queue.submit.mock.calls.flat(2)).toEqual([]);
  expect(vi.getTimerCount()).toBe(0);
});
