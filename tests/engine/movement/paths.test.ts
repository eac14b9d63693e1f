// Paths and height fields. `readPose` gives what the GPU has worked out, and `readPositions` what the CPU has.

import { expect, test } from 'vitest';
import { slow } from '../../slow.ts';
import { expectNear, positionOf } from '../near.ts';
import { expectPixel } from '../pixels.ts';
import { expectRefused } from '../refusal.ts';
import { figure, floats } from '../rigs.ts';
import { onEachBackend, withStage } from '../stages.ts';
import { listen } from './listen.ts';

const { PI, SQRT1_2 } = Math;
const CORNER = [0, 0, 10, 10, 0, 10];
const SQUARE = [0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0];
/** Its height is x + 2z + xz, which is bilinear. */
const SADDLE = { heights: [0, 5, 10, 20, 75, 130], columns: 3, min: [0, 0], max: [10, 10] };

onEachBackend((view, backend) => {
  async function expectAt(crowd, time, position, forward, member = 0) {
    const pose = await view.poseAt(crowd, time, member);
    expectNear(positionOf(pose), position, 2e-3, `the GPU's position at ${time}`);
    expectNear(
      await crowd.readPositions({ first: member, count: 1 }),
      position,
      2e-3,
      `the CPU's at ${time}`,
    );
    if (forward) expectNear(pose.slice(8, 11), forward, 2e-3, `forward at ${time}`);
  }

  test('a member rounds a corner on an arc at an even speed, faces along it, and arrives once', async () => {
    const crowd = await view.add(figure(), { positions: [0, 0, 0] });
    const arrived = listen(crowd, 'arrive');
    await crowd.follow(CORNER, { speed: 2, radius: 2 });
    await expectAt(crowd, 2, [0, 0, 4], [0, 0, 1]);
    await expectAt(crowd, 4 + PI / 6, [2 - Math.sqrt(3), 0, 9], [0.5, 0, Math.sqrt(0.75)]);
    await expectAt(crowd, 4 + PI / 4, [2 - Math.SQRT2, 0, 8 + Math.SQRT2], [SQRT1_2, 0, SQRT1_2]);
    await expectAt(crowd, 7.99 + PI / 2, [9.98, 0, 10], [1, 0, 0]);
    expect(arrived).toEqual([]);
    await expectAt(crowd, 8.01 + PI / 2, [10, 0, 10], [1, 0, 0]);
    await expectAt(crowd, 99, [10, 0, 10], [1, 0, 0]);
    expect(arrived).toEqual([[0]]);
  });

  test('members keep their offsets, distances and speeds round a loop, also after a week', async () => {
    await view.add(figure(), { count: 5 });
    const crowd = await view.add(figure(), { count: 3 });
    const options = {
      members: [2, 0],
      speed: [1, 2],
      offsets: [0, 1],
      distances: [5, 0],
      radius: 0,
      loop: true,
    };
    await crowd.follow(SQUARE, options);
    await expectAt(crowd, 0, [0, 0, 5], [0, 0, 1], 2);
    await expectAt(crowd, 9, [-1 + 6, 0, 11], [1, 0, 0], 0);
    await expectAt(crowd, 7 * 86_400 + 21.5, [10, 0, 3.5], [0, 0, -1], 2);
  });

  test('each member may have a path of its own, and a new order starts from where it is', async () => {
    const crowd = await view.add(figure(), { positions: new Float32Array(9) });
    const arrived = listen(crowd, 'arrive');
    await crowd.follow([[4, 0, 0, 0, 0, 0], floats(0, 6, 8), [0, 0, 0]], { seconds: 2 });
    await expectAt(crowd, 1, [0, 3, 4], [0, 0, 1], 1);
    await expectAt(crowd, 1, [4, 0, 0]);
    await expectAt(crowd, 1.5, [2, 0, 0], [-1, 0, 0]);
    crowd.glide([2, 0, 4], { seconds: 1 });
    crowd.setMember(1, { position: [7, 7, 7] });
    await expectAt(crowd, 2, [2, 0, 2], [-1, 0, 0]);
    await crowd.follow([5, 0, 2], { speed: 1, count: 1, face: false });
    await expectAt(crowd, 3, [3, 0, 2], [-1, 0, 0]);
    await expectAt(crowd, 3, [7, 7, 7], undefined, 1);
    expect(arrived).toEqual([[2]]);
  });

  test('members stand on the ground as they glide and follow, whatever their y', async () => {
    const crowd = await view.add(figure(), { positions: [2, 99, 3, 0, 1, 0, -5, 1, 20] });
    await crowd.setGround(SADDLE);
    crowd.glide([8, -50, 3], { speed: 2 });
    await crowd.follow([0, 500, 4, 10, -500, 4], { speed: 3, radius: 0, members: [1] });
    await expectAt(crowd, 2, [6, 6 + 6 + 18, 3]);
    await expectAt(crowd, 2, [2, 2 + 8 + 8, 4], [1, 0, 0], 1);
    await expectAt(crowd, 2, [-5, 20, 20], undefined, 2);
    await crowd.setGround(null);
    await expectAt(crowd, 2, [-5, 1, 20], undefined, 2);
  });

  test('culling, clipping, framing and picking follow a member of a large crowd along its path', async () => {
    const crowd = await view.add(figure(), { positions: new Float32Array(3 * 2100) });
    await crowd.setGround({ heights: [0, 0, 300, 300], min: [0, 0], max: [1, 900] });
    await crowd.follow([500, 0, 0, 500, 0, 900], { speed: 100, radius: 0, face: false, members: [77] });
    view.stage.setCamera({ projection: 'perspective', eye: [500, 200, 604], target: [500, 200, 600] });
    expectPixel(await view.pictureAt(11), [255, 255, 255]);
    expect(await view.stage.pick(32, 32)).toMatchObject({ member: 77 });
    expectPixel(await view.pictureAt(7), [0, 0, 0]);
    view.stage.frame();
    await view.stage.seek(7);
    expectNear(view.stage.camera.target, [250, 150, 450]);
  });

  test('paths outlast a change of count, and other paths that come and go', async () => {
    const crowd = await view.add(figure(), { positions: new Float32Array(9) });
    await crowd.follow(CORNER, { speed: 1, radius: 0, members: [1] });
    await view.stage.seek(1);
    for (let round = 1; round < 6; round++) void crowd.follow([round, 0, 0], { speed: 1, members: [0, 2] });
    await crowd.setCount(2);
    await crowd.setCount(3000);
    await expectAt(crowd, 13, [3, 0, 10], [1, 0, 0], 1);
    await expectAt(crowd, 13, [5, 0, 0], [1, 0, 0]);
    expectNear(await view.poseAt(crowd, 13, 2), [1, 0, 0]);
  });

  test.runIf(backend === 'webgl2')(
    'a path or a field that is wrong is refused, and changes nothing',
    async () => {
      const crowd = await view.add(figure(), { positions: [1, 2, 3, 4, 5, 6] });
      const speed = 1;
      for (const [call, words] of [
        [() => crowd.follow([], { speed }), /follow: path.length/],
        [() => crowd.follow([1, 2, Number.NaN], { speed }), /path\[2\]/],
        [() => crowd.follow([CORNER], { speed }), /paths.length must be 2/],
        [() => crowd.follow([CORNER, 'home'], { speed }), /paths\[1\] must be an array/],
        [() => crowd.follow(CORNER), /options must be an object/],
        [() => crowd.follow(CORNER, {}), /seconds, without a speed/],
        [() => crowd.follow(CORNER, { speed, seconds: 1 }), /seconds must be left out/],
        [() => crowd.follow(CORNER, { speed: [1, 0] }), /speed\[1\]/],
        [() => crowd.follow(CORNER, { speed, radius: -1 }), /radius/],
        [() => crowd.follow(CORNER, { speed, offsets: [1] }), /offsets.length/],
        [() => crowd.follow(CORNER, { speed, distances: [1, -1] }), /distances\[1\]/],
        [() => crowd.follow(CORNER, { speed, loops: true }), /"loops"/],
        [() => crowd.setGround(), /setGround: the field/],
        [() => crowd.setGround({ ...SADDLE, columns: undefined }), /columns/],
        [() => crowd.setGround({ ...SADDLE, heights: [1, 2, 3, 4, 5, 6, 7] }), /multiple of 3/],
        [() => crowd.setGround({ ...SADDLE, max: [0, 10] }), /max must be above min/],
      ])
        await expectRefused(call, 'invalid-argument', words);
      await crowd.setCount(1000);
      await expectRefused(() => crowd.follow(new Float32Array(30_000), { speed }), 'too-large', /128 MiB/);
      await expectAt(crowd, 5, [1, 2, 3]);
    },
  );
});

test('paths and the ground outlast a change of back end', slow(), () =>
  withStage({ backend: 'webgl2' }, async (view) => {
    const crowd = await view.add(figure(), { positions: [0, 0, 0] });
    await Promise.all([crowd.setGround(SADDLE), crowd.follow(CORNER, { speed: 1 })]);
    await view.stage.setBackend('webgpu');
    expectNear(positionOf(await view.poseAt(crowd, 4)), [0, 8, 4]);
  }),
);
