import { expect, onTestFinished, test, vi } from 'vitest';
import { polled } from '../../src/engine/webgpu/poll-device.ts';

function useBrowser(userAgent) {
  vi.useFakeTimers();
  vi.stubGlobal('navigator', { userAgent });
  onTestFinished(() => void vi.useRealTimers().unstubAllGlobals());
}

test("Chromium's device is not polled", () => {
  useBrowser(
    'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36',
  );
  polled({}, new Promise(() => {}));
  expect(vi.getTimerCount()).toBe(0);
});

test("Firefox's device is given work until it answers, and then left alone", async () => {
  useBrowser('Mozilla/5.0 (X11; Linux x86_64; rv:153.0) Gecko/20100101 Firefox/153.0');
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
