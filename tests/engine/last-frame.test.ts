// Firefox freezes for 10 seconds if a canvas's context, or its size, goes just after it has been given a frame.
import { expect, test, vi } from 'vitest';
import { eventually } from './eventually.ts';
import { useFaultyGpu } from './faulty/workers.ts';
import { gauge } from './rigs.ts';
import { withStage } from './stages.ts';

test('a canvas keeps its size in a snapshot, and its context and worker outlive its last frame', () => {
  const { order, workers } = useFaultyGpu();
  return withStage({ backend: 'webgpu', size: [16, 16] }, async (view) => {
    const { stage } = view;
    await view.add(gauge());
    stage.play();
    expect((await stage.snapshot({ width: 40 })).width).toBe(40);
    expect(await order('get', 'widths')).toEqual(new Set([16]));

    await stage.setBackend('webgl2');
    await eventually(() => order('census')).toMatchObject({ owners: 1 });
    expect((await order('get', 'destroyed')) - (await order('get', 'lastFrame'))).toBeGreaterThan(400);

    const told = vi.fn();
    stage.on('error', told);
    const timers = vi.spyOn(window, 'setTimeout').mockReturnValue(0);
    stage.dispose();
    const heldBack = timers.mock.calls.map(([callback]) => callback);
    timers.mockRestore();
    await eventually(() => order('census')).toEqual({ owners: 0 });
    const late = { notice: 'error', failure: { code: 'gpu', message: 'too late' } };
    for (const worker of workers) worker.dispatchEvent(new MessageEvent('message', { data: late }));
    expect([workers.size, told.mock.calls]).toEqual([1, []]);
    for (const callback of heldBack) callback();
    expect(workers.size).toBe(0);
  });
});
