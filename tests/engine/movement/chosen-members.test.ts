// Lists of members, and members that come and go. None of this depends on the back end.
import { expect, test } from 'vitest';
import { expectNear, positionOf } from '../near.ts';
import { expectPixel } from '../pixels.ts';
import { expectRefused } from '../refusal.ts';
import { figure, floats, gauge } from '../rigs.ts';
import { useStage } from '../stages.ts';
import { listen } from './listen.ts';

const view = useStage({ backend: 'webgl2' });
const xs = async (crowd) => {
  const poses = await Promise.all(Array.from({ length: crowd.count }, (_, member) => crowd.readPose(member)));
  return poses.map((pose) => positionOf(pose)[0]);
};

test('play, glide and setAll take a list in any order, and leave the other members alone', async () => {
  const crowd = await view.add(gauge(), { positions: new Float32Array(18), clip: null });
  const arrived = listen(crowd, 'arrive');
  crowd.play('a', { members: [4, 1, 2] });
  crowd.glide([5, 0, 0, 1, 0, 0, 2, 0, 0], { speed: 1, members: Uint16Array.of(5, 0, 1) });
  crowd.setAll({ scale: 2 }, { members: [2, 3] });
  crowd.play('b', { members: [] });
  await view.stage.seek(3);
  expect(await xs(crowd)).toEqual([1, 12, 20, 0, 10, 3]);
  void view.stage.seek(9);
  crowd.glide([0, 0, 0], { seconds: 99, members: [5] });
  await view.stage.seek(10);
  expect(arrived).toEqual([[0, 1]]);
});

test('a list that is wrong is refused, and changes nothing', async () => {
  const crowd = await view.add(gauge(), { positions: new Float32Array(6), clip: null });
  for (const [call, words] of [
    [() => crowd.play('a', { members: [0, 2] }), /play: each of members must be an index below 2/],
    [() => crowd.play('a', { members: [0.5] }), /members/],
    [() => crowd.play('a', { members: 1 }), /members must be an array/],
    [() => crowd.play('a', { members: [0], first: 0 }), /left out when there are members/],
    [() => crowd.glide([1, 2, 3], { members: [0, 1], seconds: 0 }), /goals.length must be 6/],
    [() => crowd.removeMember(2), /removeMember: member/],
    [() => crowd.addMember({ scale: 'big' }), /addMember: scale/],
  ])
    await expectRefused(call, 'invalid-argument', words);
  expect(await xs(crowd)).toEqual([0, 0]);
});

test('a removed member is not drawn, framed or heard of, and the others keep their numbers', async () => {
  const crowd = await view.add(figure(), { positions: [0, 0, 0, 90, 0, 0, 4, 0, 0] });
  const arrived = listen(crowd, 'arrive');
  crowd.glide([0, 0, 0, 90, 0, 0, 4, 0, 0], { seconds: 1 });
  crowd.removeMember(1);
  crowd.setAll({ visible: true });
  view.stage.frame();
  await view.stage.seek(2);
  expect(view.stage.camera.target).toEqual([2, 0, 0]);
  view.faceOn(400);
  await view.stage.seek(2);
  expect((await view.stage.stats()).visible).toBe(2);
  expect([arrived, crowd.count]).toEqual([[[0, 2]], 3]);
  expect([0, 1, 2, 3].map((member) => crowd.hasMember(member))).toEqual([true, false, true, false]);
});

test('a new member takes a free number, with nothing of its last owner, or else the next', async () => {
  const crowd = await view.add(gauge(), { positions: [0, 50, 0, 0, 60, 0], clip: 'a' });
  crowd.setMember(0, { tint: 'red', scale: 3, heading: 40, clip: 'c' });
  await crowd.follow([0, 0, 99], { speed: 1, count: 1 });
  crowd.removeMember(0);
  const added = [crowd.addMember({ position: [-10, 0, 0] }), crowd.addMember({ position: [0, 70, 0] })];
  expect([await Promise.all(added), crowd.count]).toEqual([[0, 2], 3]);
  view.faceOn();
  expectPixel(await view.pictureAt(5), [255, 255, 255]);
  expectNear(await crowd.readPose(0), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
  expect(await crowd.readPositions()).toEqual(floats(-10, 0, 0, 0, 60, 0, 0, 70, 0));
});
