import { describe, expect, test } from 'vitest';
import { writeGlb } from '../../src/formats/index.ts';
import { createJoint } from '../../src/index.ts';
import { expectNear, positionOf } from './near.ts';
import { coverage, expectPixel, grey, reds } from './pixels.ts';
import { aboutZ, clip, figure, gauge, square, track } from './rigs.ts';
import { onEachBackend } from './stages.ts';

onEachBackend((view) => {
  const start = (options) => view.add(gauge(), { positions: [0, 0, 0], ...options });
  /** Weights are kept in 16 bits, and the gauge runs to 40. */
  const expectX = async (crowd, time, x, member = 0) =>
    expectNear(positionOf(await view.poseAt(crowd, time, member)), [x], 2e-3, `at ${time} s`);

  describe('fades', () => {
    test('run in a straight line, and start the new clip from its beginning', async () => {
      const crowd = await start({ clip: 'a' });
      await view.stage.seek(1);
      crowd.play('ramp', { fade: 2 });
      await expectX(crowd, 1, 10);
      await expectX(crowd, 1.5, 0.75 * 10 + 0.25 * 0.5);
      await expectX(crowd, 3.5, 2.5);
    });

    test('do not jump when interrupted, and again', async () => {
      const crowd = await start({ clip: 'a' });
      let x = 10;
      for (const [second, name] of ['b', 'c', 'd', 'a'].entries()) {
        crowd.play(name, { fade: 2 });
        await expectX(crowd, second, x);
        x = (x + [20, 30, 40, 10][second]) / 2;
        await expectX(crowd, second + 1, x);
      }
      await expectX(crowd, 5, 10);
    });

    test('drop the faintest clip for a fifth, and end on that one', async () => {
      const crowd = await start({ clip: 'a' });
      for (const [index, name] of ['b', 'c', 'd'].entries()) {
        crowd.play(name, { fade: 2 });
        await view.stage.seek(index + 1);
      }
      crowd.play('ramp', { fade: 1 });
      // `a` and `b` each have an eighth.
      const [x] = positionOf(await view.poseAt(crowd, 3));
      expect(Math.abs(x - 31.25)).toBeLessThan(3.1);
      await expectX(crowd, 5, 2);
    });

    test.each([0, 1])('of %i s to the clip that is playing change nothing', async (fade) => {
      const crowd = await start();
      await view.stage.seek(1);
      crowd.play('ramp', { fade });
      for (const time of [1, 1.5, 3]) await expectX(crowd, time, time);
    });

    test('back to a clip that still shows go on from where it is, at its normal speed', async () => {
      const crowd = await start();
      crowd.play('a', { fade: 2 });
      await expectX(crowd, 1, 5.5);
      crowd.play('ramp', { fade: 1 });
      await expectX(crowd, 1, 5.5);
      for (const time of [2, 3]) await expectX(crowd, time, time);
    });

    test('are not disturbed by an edit of the member', async () => {
      const crowd = await start({ clip: 'a' });
      crowd.play('b', { fade: 4 });
      await view.stage.seek(1);
      crowd.set({ tints: [1, 0, 0] });
      await expectX(crowd, 3, 17.5);
    });
  });

  test('a clip that has ended can be played again', async () => {
    const crowd = await start({ loop: false });
    await expectX(crowd, 6, 4);
    crowd.play('ramp');
    await expectX(crowd, 7, 1);
  });

  test('each member has its own offset and speed', async () => {
    const crowd = await start({ positions: Array(9).fill(0), timeOffsets: [0.5, 0, 1], speeds: [2, -1, 0] });
    for (const [member, x] of [2.5, 3, 1].entries()) await expectX(crowd, 1, x, member);
  });

  test('a clip that plays once, backwards, starts at its end', async () => {
    const crowd = await start({ clip: 'ramp', loop: false, speeds: [-1] });
    await expectX(crowd, 1, 3);
    await expectX(crowd, 9, 0);
  });

  test('a change of speed goes on from the present pose, and outlasts a change of clip', async () => {
    const crowd = await start();
    await view.stage.seek(1);
    crowd.set({ speeds: [0.5] });
    await expectX(crowd, 3, 2);
    crowd.play('a');
    await view.stage.seek(4);
    crowd.play('ramp', { fade: 0.5 });
    await expectX(crowd, 5, 0.5);
  });

  test('a fade and a glide begun after 30 days are exact', async () => {
    const late = 30 * 86400 + 0.3;
    const crowd = await start({ clip: 'a' });
    await view.stage.seek(late);
    crowd.play('b', { fade: 0.1 });
    crowd.glide([100, 0, 0], { seconds: 0.2 });
    await expectX(crowd, late + 0.05, 15 + 25);
  });

  test('after 30 days, each frame is as long a step as at first', async () => {
    const late = 30 * 86400;
    // The first has played all along, and the second is told the stage's time.
    const crowd = await start({ positions: [0, 0, 0, 0, 0, 0], timeOffsets: [0, 0], speeds: [1.25, 1] });
    await view.stage.seek(late);
    crowd.setMember(1, { time: late });
    for (const time of [1 / 60, 2 / 60, 0.9, 1.001]) {
      await expectX(crowd, late + time, 1.25 * time);
      await expectX(crowd, late + time, time, 1);
    }
  });

  test('after 30 days, events come within a millisecond', async () => {
    const late = 30 * 86400 + 0.3;
    const crowd = await start();
    const heard = [];
    for (const name of ['arrive', 'end']) crowd.on(name, () => heard.push(name));
    await view.stage.seek(late);
    crowd.glide([1, 0, 0], { seconds: 0.1 });
    crowd.play('a', { loop: false });
    const counts = [];
    for (const time of [0.099, 0.101, 0.999, 1.001]) {
      await view.stage.seek(late + time);
      counts.push(heard.length);
    }
    expect([heard, counts]).toEqual([
      ['arrive', 'end'],
      [0, 1, 1, 2],
    ]);
  });

  test('an export comes back with its length and its end, and tracks stay on nodes of one name', async () => {
    const turn = track('angle', [0, 1, 2], [0, 45, 90], { joint: 1, axis: [0, 0, 1] });
    const lift = track('translation', [0, 2], [0, 0, 0, 0, 4, 0], { joint: 2 });
    const joints = [-1, 0, 0].map((parent) => createJoint('twin', parent));
    const rig = figure({ joints, clips: [clip(2, [turn, lift])] });
    for (const model of [
      await view.model(rig),
      await view.stage.load(new Blob([(await writeGlb(rig)).bytes])),
    ]) {
      view.models.push(model);
      await view.stage.seek(0);
      const pose = await view.poseAt(await view.stage.addCrowd(model, { loop: false }), 2);
      expect(model.clips[0].duration).toBe(2);
      const xAxisAndPlace = (joint) => [pose[16 * joint], pose[16 * joint + 1], ...positionOf(pose, joint)];
      expectNear([0, 1, 2].flatMap(xAxisAndPlace), [1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 4, 0]);
    }
  });

  test('a glide runs straight, turns from where it is, and stops at its goal', async () => {
    const crowd = await view.add(figure(), { positions: [9, 9, 9, 0, 0, 0] });
    const expectAt = async (time, place, member = 1) =>
      expectNear(positionOf(await view.poseAt(crowd, time, member)), place);
    crowd.glide([8, 0, 4], { seconds: 4, first: 1 });
    await expectAt(1, [2, 0, 1]);
    crowd.glide([2, 6, 1], { seconds: 2, first: 1 });
    await expectAt(2, [2, 3, 1]);
    await expectAt(9, [2, 6, 1]);
    await expectAt(9, [9, 9, 9], 0);
  });

  test("a member's placement is translation · rotation · scale", async () => {
    const crowd = await view.add(figure(), {
      positions: [1, 2, 3],
      rotations: aboutZ(90),
      scales: [2, 3, 4],
    });
    expectNear(await crowd.readPose(0), [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1]);
  });

  test('a hidden member is not drawn, but has a pose', async () => {
    view.faceOn();
    const positions = [-0.5, 0, 0, 0.5, 0, 0];
    const crowd = await view.add(figure({ mesh: square(1) }), { positions, visible: [true, false] });
    expect(coverage(reds(await view.stage.snapshot()))).toBe(32 * 32);
    expectNear(positionOf(await crowd.readPose(1)), [0.5, 0, 0]);
    crowd.set({ visible: [false, true] });
    const image = await view.stage.snapshot();
    expectPixel(image, grey(0), 16, 32);
    expectPixel(image, grey(255), 48, 32);
  });
});
