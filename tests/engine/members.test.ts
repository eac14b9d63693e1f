import { Euler, Matrix4 } from 'three';
import { expect, test } from 'vitest';
import { createRobot } from '../../src/figures/index.ts';
import { graft } from '../../src/index.ts';
import { eventually } from './eventually.ts';
import { expectNear } from './near.ts';
import { expectPixel } from './pixels.ts';
import { figure, floats, gauge } from './rigs.ts';
import { onEachBackend } from './stages.ts';
import { watchCalls } from './worker-calls.ts';

const radians = (degrees) => (degrees * Math.PI) / 180;
const atOrigin = (count) => ({ positions: new Float32Array(3 * count) });

onEachBackend((view) => {
  const gaugesAt = async (crowd, time) => {
    const members = Array.from({ length: crowd.count }, (_, member) => view.poseAt(crowd, time, member));
    return (await Promise.all(members)).map((pose) => pose[12]);
  };
  const listen = (crowd, name) => {
    const heard = [];
    crowd.on(name, (members) => heard.push([...members]));
    return heard;
  };

  test('headings and Euler angles turn members as three.js does', async () => {
    const crowd = await view.add(figure(), { ...atOrigin(3), headings: [70] });
    crowd.set({ eulers: floats(10, 20, -130) }, 1);
    crowd.setMember(2, { heading: 450 });
    for (const [member, angles] of [
      [0, 70, 0],
      [10, 20, -130],
      [0, 90, 0],
    ].entries()) {
      const { elements } = new Matrix4().makeRotationFromEuler(new Euler(...angles.map(radians)));
      expectNear(await crowd.readPose(member), elements, 1e-3);
    }
  });

  test('one member, a range and all are changed, in the order of the calls', async () => {
    const crowd = await view.add(figure(), { count: 4 });
    const reused = floats(5, 0, 0);
    crowd.setAll({ position: [1, 0, 0], scale: 2 });
    crowd.setAll({ position: [2, 0, 0] }, { first: 1, count: 2 });
    crowd.set({ positions: reused }, 2);
    reused[0] = 6;
    crowd.set({ positions: reused }, 3);
    const before = crowd.readPositions();
    crowd.setMember(3, { position: [7, 0, 0], scale: [1, 3, 1] });
    expect(await before).toEqual(floats([1, 2, 5, 6].map((x) => [x, 0, 0])));
    expectNear(await crowd.readPose(3), [1, 0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1], 1e-5);
    expect((await crowd.readPose(0))[0]).toBeCloseTo(2);
  });

  test('a member takes a CSS tint, and hides', async () => {
    view.faceOn();
    const crowd = await view.add(figure());
    crowd.setMember(0, { tint: '#ff8000' });
    expectPixel(await view.stage.snapshot(), [255, 128, 0]);
    crowd.setAll({ visible: false });
    expectPixel(await view.stage.snapshot(), [0, 0, 0]);
  });

  test('a range cross-fades while the others play on', async () => {
    const crowd = await view.add(gauge(), { ...atOrigin(4), clips: [1, 1, 1, 2] });
    crowd.play('c', { fade: 2, first: 1, count: 1 });
    crowd.setMember(2, { clip: 'd' });
    expectNear(await gaugesAt(crowd, 0.5), [10, 15, 40, 20], 1e-3);
    crowd.play(null, { first: 3 });
    expectNear(await gaugesAt(crowd, 2), [10, 30, 40, 0], 1e-3);
  });

  test('offsets shift a playhead, and times place it', async () => {
    const crowd = await view.add(gauge(), { ...atOrigin(4), timeOffsets: [0.5, 0.5, 0.5, 0.5] });
    await view.stage.seek(1);
    crowd.set({ timeOffsets: [0.5, 1.25] });
    crowd.setMember(2, { time: 3, speed: -2 });
    crowd.play('ramp', { first: 3, time: 0.125 });
    expectNear(await gaugesAt(crowd, 2), [2.5, 3.25, 1, 1.125], 1e-4);
  });

  test('a later clip that does not loop starts at its beginning, and the next loop at the offset', async () => {
    const crowd = await view.add(gauge(), { ...atOrigin(2), clip: 'a', timeOffsets: [0.5, 3] });
    const heard = listen(crowd, 'end');
    crowd.play('ramp', { loop: false });
    expectNear(await gaugesAt(crowd, 3.9), [3.9, 3.9], 1e-4);
    expect(heard).toEqual([]);
    await view.stage.seek(5);
    expect(heard).toEqual([[0, 1]]);
    crowd.play('ramp');
    expectNear(await gaugesAt(crowd, 5.25), [0.75, 3.25], 1e-4);
  });

  test('members glide at a speed, turn to face their goals, and each arrives once', async () => {
    const crowd = await view.add(figure(), atOrigin(3));
    const heard = listen(crowd, 'arrive');
    crowd.glide([2, 0, 0, -3, 0, -4, 0, 0, 4], { speed: 2, face: true });
    const forward = async (time, member) => (await view.poseAt(crowd, time, member)).slice(8, 11);
    expectNear(await forward(0, 0), [0, 0, 1], 1e-3);
    expectNear(await forward(0.15, 0), [Math.SQRT1_2, 0, Math.SQRT1_2], 1e-3);
    expectNear(await forward(0.5, 1), [-0.6, 0, -0.8], 1e-3);
    expectNear(await crowd.readPositions(), [1, 0, 0, -0.6, 0, -0.8, 0, 0, 1], 1e-5);
    expect(heard).toEqual([]);
    crowd.setMember(2, { position: [9, 9, 9] });
    for (const time of [1, 2.4, 3, 9]) await view.stage.seek(time);
    expect(heard).toEqual([[0], [1]]);
    expect(await crowd.readPositions({ first: 1, count: 1 })).toEqual(floats(-3, 0, -4));
  });

  test.each([180, 90])(
    'a robot that is built turned by %i degrees faces its goal, mirrored or not',
    async (degrees) => {
      const rotation = [0, Math.sin(radians(degrees) / 2), 0, Math.cos(radians(degrees) / 2)];
      const rig = graft({ ...figure({ rest: { rotation } }), parts: [] }, 0, createRobot());
      const crowd = await view.add(rig, {
        ...atOrigin(2),
        clip: null,
        headings: [25, 25],
        scales: [1, 1, 1, -1, 1, 1],
      });
      crowd.glide([-3, 0, 4, -3, 0, 4], { seconds: 2, face: true });
      // The robot faces along the Z of the root that it hangs from.
      for (const member of [0, 1])
        expectNear((await view.poseAt(crowd, 1, member)).slice(8, 11), [-0.6, 0, 0.8], 1e-3);
    },
  );

  test('a clip that does not loop tells when it ends, at any speed', async () => {
    const crowd = await view.add(gauge(), { ...atOrigin(5), speeds: [1, 2, -4, 0, 1] });
    const heard = listen(crowd, 'end');
    crowd.play('a', { loop: false, count: 4 });
    for (const time of [0.2, 0.3, 0.6]) await view.stage.seek(time);
    crowd.setAll({ speed: 0.1 });
    await view.stage.seek(4.5);
    expect(heard).toEqual([[2], [1]]);
    await view.stage.seek(100);
    // Member 2 had run back to the start, and has now played the clip forwards.
    expect(heard).toEqual([[2], [1], [0, 2, 3]]);
  });

  test('an event leaves out the members that were replaced or removed while it was on its way', async () => {
    const crowd = await view.add(gauge(), atOrigin(6));
    const [arrived, ended] = [listen(crowd, 'arrive'), listen(crowd, 'end')];
    crowd.glide(new Float32Array(18).fill(1), { seconds: 1 });
    crowd.play('a', { loop: false });
    void view.stage.seek(2);
    crowd.glide([5, 0, 0], { seconds: 1, first: 1 });
    crowd.play('b', { loop: false, first: 2, count: 1 });
    void crowd.setCount(5);
    crowd.setMember(3, { position: [0, 0, 0] });
    crowd.setMember(4, { clip: 'ramp' });
    expect(() => crowd.set({ positions: [0, 0, 0], clips: [9] })).toThrow(/clips/);
    await view.stage.seek(4);
    expect([arrived, ended]).toEqual([
      [[0, 2, 4], [1]],
      [[0, 1, 3], [2]],
    ]);
  });

  test('events come while the stage plays', async () => {
    const crowd = await view.add(figure());
    crowd.glide([1, 0, 0], { seconds: 0.05 });
    view.stage.play();
    expect([...(await new Promise((resolve) => crowd.on('arrive', resolve)))]).toEqual([0]);
    const stats = await new Promise((resolve) => {
      const stop = view.stage.on('stats', (stats) => resolve([stats, stop()][0]));
    });
    expect(stats).toMatchObject({ members: 1, playing: true });
  });

  test('hundreds of crowds come and go together', async () => {
    const model = await view.model(figure());
    const adding = Array.from({ length: 200 }, (_, x) =>
      view.stage.addCrowd(model, { positions: [x, 0, 0] }),
    );
    const crowds = await Promise.all(adding);
    expect(view.stage.camera.target).toEqual([99.5, 0, 0]);
    for (const crowd of crowds.slice(11)) crowd.remove();
    expect([(await view.stage.stats()).members, view.stage.camera.target]).toEqual([11, [5, 0, 0]]);
  });

  test("a task's changes travel as one message", async () => {
    const crowd = await view.add(gauge(), { count: 50 });
    await view.stage.settled();
    const calls = watchCalls();
    for (let member = 0; member < 50; member++) crowd.setMember(member, { position: [member, 0, 0] });
    await Promise.resolve();
    crowd.play('a');
    view.faceOn();
    await eventually(calls).not.toEqual([]);
    expect(calls().length).toBe(1);
    expect((await crowd.readPose(49))[12]).toBe(59);
  });
});
