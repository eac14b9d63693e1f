import { describe, expect, test } from 'vitest';
import { ball, figure } from './rigs.ts';
import { useStage } from './stages.ts';

describe.each([
  ['webgpu', 'hardware', ['cull', 'draw', 'pose']],
  ['webgpu', 'compute', ['cull', 'draw', 'pose', 'rasterise']],
  ['webgl2', 'compute', undefined],
])('%s with rasterizer %s', (backend, rasterizer, names) => {
  const view = useStage({ backend, rasterizer });

  test('a profile times the frame, its script and the passes that ran', async () => {
    await view.add(figure({ mesh: ball() }), { count: 16 });
    await view.stage.settled();
    const { frameTime, scriptTime, passes } = await view.stage.profile();
    expect(frameTime).toBeGreaterThan(0);
    expect(scriptTime).toBeGreaterThanOrEqual(0);
    expect(scriptTime).toBeLessThanOrEqual(frameTime);
    // WebGL2 has timers on some devices only.
    if (names) expect(Object.keys(passes).sort()).toEqual(names);
    expect(Object.keys(passes ?? {}).includes('rasterise')).toBe(names?.includes('rasterise') ?? false);
    for (const time of Object.values(passes ?? {})) expect(time).toBeGreaterThanOrEqual(0);
  });

  test('it sets the clock only when given a time, even on an empty stage', async () => {
    await view.stage.profile(2.5);
    await view.stage.profile();
    expect(await view.stage.stats()).toMatchObject({ time: 2.5, playing: false });
  });

  test('it refuses a time that is not a number', () =>
    expect(view.stage.profile(Number.NaN)).rejects.toMatchObject({ code: 'invalid-argument' }));
});
