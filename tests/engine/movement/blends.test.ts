import { expect, test } from 'vitest';
import { createRobot } from '../../../src/figures/index.ts';
import { expectNear, positionOf } from '../near.ts';
import { expectRefused } from '../refusal.ts';
import { clip, figure, track } from '../rigs.ts';
import { onEachBackend } from '../stages.ts';

/** Its x tells the blend: 0, 10 and 30 for each clip alone. Its y rises to 1 and falls again in each, so it tells the phase. */
function gaits() {
  const gait = (name, duration, x) =>
    clip(duration, [track('translation', [0, duration / 2, duration], [x, 0, 0, x, 1, 0, x, 0, 0])], name);
  return figure({
    clips: [gait('idle', 4, 0), gait('walk', 1, 10), gait('run', 0.5, 30), gait('other', 2, 100)],
  });
}
const GAITS = ['idle', 'walk', 'run'];
const SPEEDS = [0, 1, 4];

onEachBackend((view, backend) => {
  const add = (count = 1) =>
    view.add(gaits(), { positions: new Float32Array(3 * count), timeOffsets: new Float32Array(count) });
  /** x and y, as the GPU has them. Trajectories go along z. */
  const shownAt = async (crowd, time, member) =>
    positionOf(await view.poseAt(crowd, time, member)).slice(0, 2);

  test('each member shows the two clips around its value, in step, at the pace of their mean duration', async () => {
    const crowd = await add(4);
    await crowd.blend(GAITS, { thresholds: [0, 1, 2], value: [0.5, 1.5, 9, -1] });
    expectNear(await shownAt(crowd, 0.25, 0), [5, 0.2], 1e-3);
    expectNear(await shownAt(crowd, 0.25, 1), [20, 2 / 3], 1e-3);
    expectNear(await shownAt(crowd, 0.125, 2), [30, 0.5], 1e-3);
    expectNear(await shownAt(crowd, 86_401, 3), [0, 0.5], 1e-3);
    view.stage.setCamera({
      projection: 'orthographic',
      eye: [20, 1.6, 9],
      target: [20, 1.6, 0],
      height: 0.1,
    });
    await view.stage.seek(0.25);
    expect((await view.stage.pick(32, 32))?.member).toBe(1);
    await view.stage.seek(0.1);
    expect(await view.stage.pick(32, 32)).toBe(null);
  });

  test('a new value is reached over the fade, and another blend or clip is faded to without a jump', async () => {
    const crowd = await add();
    await crowd.blend(GAITS, { thresholds: [0, 1, 2], value: 1 });
    await view.stage.seek(0.25);
    await crowd.blend(GAITS, { thresholds: [0, 1, 2], value: 2, fade: 1 });
    // The rate rises from 1 to 2 laps a second, so half a second adds 0.625 laps.
    expectNear(await shownAt(crowd, 0.75), [20, 0.25], 1e-3);
    await crowd.blend(['walk', 'other'], { thresholds: [0, 1], value: 1, fade: 2 });
    expectNear(await shownAt(crowd, 0.75), [20, 0.25], 1e-3);
    expectNear(await shownAt(crowd, 1.75), [60], 1e-2);
    await view.stage.seek(3);
    crowd.play('idle', { fade: 1 });
    expectNear(await shownAt(crowd, 3.25), [75], 1e-2);
    expectNear(await shownAt(crowd, 5), [0], 1e-2);
  });

  test('a member takes its value from its glide or its path, for its size, and comes to rest on arrival', async () => {
    const crowd = await add(2);
    crowd.setMember(1, { scale: [2, 1, 2] });
    await crowd.blend(GAITS, { speeds: SPEEDS });
    crowd.glide([0, 0, 25], { speed: 2.5 });
    await crowd.follow([0, 0, 20], { speed: 2, members: [1] });
    expectNear(await shownAt(crowd, 0), [0], 1e-3);
    expectNear(await shownAt(crowd, 0.05), [5], 1e-2);
    const [x, y] = await shownAt(crowd, 2);
    // Halfway between strides of 1 and 2, a lap takes 0.6 seconds.
    expectNear(await shownAt(crowd, 2 + 3 * 0.6), [20, y], 1e-3);
    expect([x, (await shownAt(crowd, 2.3))[1]]).toEqual([expect.closeTo(20, 2), expect.closeTo(1 - y, 2)]);
    expectNear(await shownAt(crowd, 5, 1), [2 * 10], 1e-2);
    expectNear(await shownAt(crowd, 10.3), [0], 1e-3);
    await crowd.setCount(3);
    crowd.setMember(2, { position: [0, 0, 0] });
    crowd.glide([0, 0, 400], { speed: 4, first: 2 });
    expectNear(await shownAt(crowd, 12, 2), [30], 1e-2);
  });

  test("a large robot's planted foot stands still while it glides slowly", async () => {
    const speed = 0.4;
    const crowd = await view.add(createRobot(), { positions: [0, 0, 0], scales: [1.5, 1.5, 1.5] });
    const foot = crowd.model.joints.findIndex(({ name }) => name === 'LeftFoot');
    await crowd.blend(['Walk']);
    crowd.glide([0, 0, 99], { speed });
    const lap = (1.5 * crowd.model.clips[1].speed) / speed;
    const places = await Promise.all(
      Array.from({ length: 21 }, async (_, step) =>
        positionOf(await view.poseAt(crowd, 1 + (lap * step) / 20), foot),
      ),
    );
    const slides = places
      .slice(1)
      .map((place, step) => Math.abs(place[2] - places[step][2]) / ((speed * lap) / 20));
    expect(slides.sort((a, b) => a - b)[2]).toBeLessThan(0.01);
  });

  test.runIf(backend === 'webgl2')('a blend that is wrong is refused, and changes nothing', async () => {
    const crowd = await add(2);
    for (const [args, words] of [
      [['walk'], /blend: clips must be an array/],
      [[[]], /clips.length/],
      [[['walk', 'fly']], /"fly"/],
      [[GAITS], /speeds, by default the clips' own, must be in rising order/],
      [[['walk']], /above 0/],
      [[GAITS, { speeds: [0, 1] }], /speeds.length must be 3/],
      [[GAITS, { speeds: SPEEDS, thresholds: SPEEDS }], /left out/],
      [[GAITS, { thresholds: [0, 2, 1] }], /thresholds must be in rising order/],
      [[GAITS, { speeds: SPEEDS, value: [1] }], /value.length must be 2/],
      [[GAITS, { speeds: SPEEDS, value: -1 }], /value must be at least 0/],
    ])
      await expectRefused(() => crowd.blend(...args), 'invalid-argument', words);
    expectNear(await shownAt(crowd, 1), [0, 0.5]);
  });
});
