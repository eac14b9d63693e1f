import { expect, onTestFinished, test, vi } from 'vitest';
import { Autotuner } from '../../src/worker/autotuner.ts';

/** Gives a function that ends a slow frame with so many triangles at some second, and tells whether autotuning followed. */
function losingDevice() {
  const clock = vi.spyOn(performance, 'now');
  onTestFinished(() => clock.mockRestore());
  const tuning = { isDue: () => true, prepare: async () => {}, run: vi.fn() };
  const display = { isReady: true, tuning, renderer: { prepare: () => ({}) } };
  const loop = { meter: { lastFrameTime: 100 }, hold: (job) => job(), draw: () => {} };
  const autotuner = new Autotuner({ clock: { read: () => 0 } }, display, loop);
  return async (second, triangles) => {
    clock.mockReturnValue(1000 * second);
    tuning.triangles = triangles;
    tuning.run.mockClear();
    await autotuner.consider((job) => job());
    return tuning.run.mock.calls.length > 0;
  };
}

test('autotuning comes ever more seldom while a count creeps up, and at once when it has doubled', async () => {
  const frame = losingDevice();
  const tried = [];
  for (let second = 0; second < 20; second++) if (await frame(second, 50_000 + second)) tried.push(second);
  expect(tried).toEqual([0, 1, 3, 7, 15]);
  expect(await frame(20, 101_000)).toBe(true);
});
