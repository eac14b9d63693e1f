import { expect, test } from 'vitest';
import { expectNear, positionOf } from './near.ts';
import { clip, figure, gauge } from './rigs.ts';
import { useStage } from './stages.ts';

const view = useStage({ backend: 'webgpu' });
const placesOf = (crowd) =>
  Promise.all(
    Array.from({ length: crowd.count }, async (_, member) => positionOf(await crowd.readPose(member))),
  );

/** The figure is 2 wide. */
function expectApart(places) {
  const gaps = places.flatMap((a, i) => places.slice(0, i).map((b) => Math.hypot(a[0] - b[0], a[2] - b[2])));
  expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2);
}

test('a model tells its joints, clips and animated bounds, and gives its rig back', async () => {
  const model = await view.model(gauge());
  expect(model.joints).toEqual([{ name: 'root', parent: -1 }]);
  expect(model.clips.slice(0, 2)).toEqual([
    { name: 'ramp', duration: 4, speed: 1 },
    { name: 'a', duration: 1, speed: 0 },
  ]);
  expectNear([...model.bounds.min, ...model.bounds.max], [-1, -1, 0, 41, 1, 0]);
  expect(model.warnings).toEqual([]);
  expect(model.toRig()).toEqual(gauge());
});

test('by default a crowd is one member at the origin, looping the first clip', async () => {
  const crowd = await view.add(gauge());
  expect(crowd.count).toBe(1);
  expectNear(positionOf(await view.poseAt(crowd, 5)), [1, 0, 0]);
});

test('a crowd starts its clip when it is added', async () => {
  await view.stage.seek(7);
  expectNear(positionOf(await view.poseAt(await view.add(gauge()), 8)), [1, 0, 0]);
});

test.each([
  ['b', 20],
  [3, 30],
])('the clip may be %j', async (clip, x) => {
  expectNear((await placesOf(await view.add(gauge(), { clip })))[0], [x, 0, 0]);
});

test('the last of 4,095 clips plays', async () => {
  const clips = [...Array(4094).fill(clip(1, [])), gauge().clips[1]];
  expectNear((await placesOf(await view.add(figure({ clips }), { clip: 4094 })))[0], [10, 0, 0]);
});

test('by default members are spread over the clip, member 0 at 0', async () => {
  const times = (await placesOf(await view.add(gauge(), { positions: Array(24).fill(0) }))).map(([x]) => x);
  expect(times[0]).toBe(0);
  expect(new Set(times.map(Math.floor))).toEqual(new Set([0, 1, 2, 3]));
});

test.each([2, 3, 4, 5, 7, 9, 10, 13])('a grid of %i is centred on the origin', async (count) => {
  const places = await placesOf(await view.add(figure(), { count }));
  const along = (axis) => places.map((place) => place[axis]);
  expectNear(
    [0, 1, 2].map((axis) => Math.min(...along(axis)) + Math.max(...along(axis))),
    [0, 0, 0],
  );
  expectApart(places);
});

test('setCount keeps the members that remain, and new ones take free places', async () => {
  const crowd = await view.add(figure(), { count: 9 });
  crowd.set({ positions: (await placesOf(crowd)).slice(6).flat() });
  const kept = (await placesOf(crowd)).slice(0, 4);
  await crowd.setCount(4);
  await crowd.setCount(20);
  const places = await placesOf(crowd);
  expect(places.slice(0, 4)).toEqual(kept);
  expectApart(places);
});

test('new members join in the clip that is playing', async () => {
  const crowd = await view.add(gauge());
  crowd.play('b');
  await crowd.setCount(2);
  crowd.set({ positions: [0, 0, 0] }, 1);
  expectNear((await placesOf(crowd))[1], [20, 0, 0]);
});

test('they join in a clip that all were given as a value, and not one that only some were', async () => {
  const crowd = await view.add(gauge(), { count: 2 });
  crowd.setAll({ clip: 'c' });
  crowd.set({ clips: [1, 2] });
  crowd.setMember(0, { clip: 'd' });
  await crowd.setCount(3);
  crowd.set({ positions: [0, 0, 0] }, 2);
  expectNear((await placesOf(crowd))[2], [30, 0, 0]);
});

test("arrays stay the caller's", async () => {
  const positions = Float32Array.of(1, 2, 3);
  const adding = view.stage.addCrowd(await view.model(figure()), { positions });
  positions[0] = 9;
  expectNear((await placesOf(await adding))[0], [1, 2, 3]);
  expect([...positions]).toEqual([9, 2, 3]);
});

test('a model without a mesh still has a pose', async () => {
  const crowd = await view.add({ ...gauge(), parts: [] });
  expectNear(positionOf(await view.poseAt(crowd, 1)), [1, 0, 0]);
});
