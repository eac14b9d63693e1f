// One-shots and markers are kept by the CPU, so one back end will do.
import { expect, test } from 'vitest';
import { expectNear, positionOf } from '../near.ts';
import { expectRefused } from '../refusal.ts';
import { gauge } from '../rigs.ts';
import { useStage } from '../stages.ts';
import { listen } from './listen.ts';

const view = useStage({ backend: 'webgl2' });
const add = (timeOffsets, more) =>
  view.add(gauge(), { positions: new Float32Array(3 * timeOffsets.length), timeOffsets, ...more });
const expectX = async (crowd, time, x, member) =>
  expectNear(positionOf(await view.poseAt(crowd, time, member)), [x], 2e-3, `at ${time}`);

test('a one-shot ends, and fades back to the clip before it, which has gone on meanwhile', async () => {
  const crowd = await add([0, 0]);
  const ended = listen(crowd, 'end');
  await view.stage.seek(1);
  crowd.play('a', { oneShot: true, fade: 0.5 });
  await expectX(crowd, 1.9, 10);
  crowd.play('d', { first: 1 });
  await expectX(crowd, 2.25, (10 + 2.25) / 2);
  await expectX(crowd, 7, 3);
  await expectX(crowd, 7, 40, 1);
  expect(ended).toEqual([[0]]);
});

test('a one-shot that interrupts another, or is slowed, goes back to the same clip', async () => {
  const crowd = await add([0]);
  crowd.play('a', { oneShot: true });
  await view.stage.seek(0.5);
  crowd.play('b', { oneShot: true });
  await view.stage.seek(1);
  crowd.setAll({ speed: 0.25 });
  await crowd.setCount(2);
  crowd.setMember(1, { position: [0, 0, 0], time: 0 });
  await expectX(crowd, 2.9, 20);
  await expectX(crowd, 2.9, 1.9, 1);
  await expectX(crowd, 5, 2);
  await expectRefused(
    () => crowd.play('a', { oneShot: true, loop: true }),
    'invalid-argument',
    /loop, with oneShot/,
  );
});

test('a one-shot goes back to a blend, and in a layer to what lies beneath', async () => {
  const crowd = await add([0, 0]);
  await crowd.blend(['a', 'b'], { thresholds: [0, 1], value: 0.3 });
  crowd.play('c', { oneShot: true, count: 1 });
  crowd.play('d', { oneShot: true, from: 'root', first: 1 });
  await expectX(crowd, 0.9, 30);
  await expectX(crowd, 0.9, 40, 1);
  await expectX(crowd, 1.1, 13);
  await expectX(crowd, 1.1, 13, 1);
});

async function heardAt(times, crowd, clip, markers) {
  const heard = [];
  let now = 0;
  const stop = crowd.onMarker(clip, markers, (members) => heard.push([now, ...members]));
  for (now of times) await view.stage.seek(now);
  stop();
  return heard;
}

test('markers are told as members pass them, lap after lap, backwards, and again after a rewind', async () => {
  const crowd = await add([0, 2, 0, 0], { speeds: [1, 1, -2, 1], clips: [0, 0, 0, 1] });
  expect(await heardAt([0.4, 0.6, 0.9, 1.1, 1.6, 2.6, 0, 1.2], crowd, 'ramp', [1, 3])).toEqual([
    [0.6, 2],
    [1.1, 0, 1],
    [1.6, 2],
    [2.6, 2],
    [1.2, 0, 1, 2],
  ]);
  expect(await heardAt([9], crowd, 'b', [0.5])).toEqual([]);
  await expectRefused(
    () => crowd.onMarker('ramp', [5], () => {}),
    'invalid-argument',
    /onMarker: each of times/,
  );
});

test('markers follow a change of clip, and in a blend are those of the clip that weighs most', async () => {
  const crowd = await add([0, 0, 0]);
  await crowd.blend(['ramp', 'a'], { thresholds: [0, 1], value: [2 / 3, 1 / 3], count: 2 });
  crowd.play('a', { oneShot: true, first: 2 });
  // A lap of the first member takes 2 seconds.
  expect(await heardAt([0.2, 0.3, 0.6, 2.4, 2.6], crowd, 'a', [0.25])).toEqual([
    [0.3, 2],
    [0.6, 0],
    [2.6, 0],
  ]);
});
