// A crowd's calls in combination, as far as the CPU's records tell their results.
import { expect, test } from 'vitest';
import { createRobot } from '../../src/figures/index.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { createBox } from '../../src/rig/shapes.ts';
import { createCrowd } from './without-gpu.ts';

/** One joint, with a box for each material name. */
const boxes = (names = ['Wood'], mesh = createBox()) => ({
  name: 'Boxes',
  joints: [createJoint('Root', -1)],
  parts: names.map((name) => ({ joint: 0, mesh, material: createMaterial({ name }) })),
  clips: [],
});

const stateOf = (scene) => [...scene.crowds.values()][0];

test('a list of members takes its changes in order with those of ranges, and is checked even if it is empty', async () => {
  const { crowd, scene } = await createCrowd(boxes(), { positions: new Float32Array(15) });
  crowd.setAll({ position: [1, 0, 0] }, { first: 3 });
  crowd.setAll({ position: [2, 0, 0], opacity: 0.25 }, { members: [4, 0, 1] });
  crowd.setMember(1, { position: [3, 0, 0] });
  const positions = await crowd.readPositions();
  expect([0, 1, 2, 3, 4].map((member) => positions[3 * member])).toEqual([2, 3, 0, 1, 2]);
  const { appearance } = stateOf(scene);
  expect([0, 1, 2, 3, 4].map((member) => appearance.opacityOf(member))).toEqual([0.25, 0.25, 1, 1, 0.25]);
  expect(() => crowd.setAll({ positon: [0, 0, 0] }, { members: [] })).toThrow(/positon/);
});

test('a change with too many names changes nothing', async () => {
  const names = Array.from({ length: 2001 }, (_, index) => `Material ${index}`);
  const { crowd } = await createCrowd(boxes(names), { positions: [0, 0, 0] });
  const colors = Object.fromEntries(names.map((name) => [name, [1, 0, 0]]));
  expect(() => crowd.setMember(0, { position: [5, 0, 0], colors })).toThrow(/2,000 names/);
  expect(() => crowd.set({ positions: [5, 0, 0], colors })).toThrow(/2,000 names/);
  expect([...(await crowd.readPositions())]).toEqual([0, 0, 0]);
});

test('typed arrays may be reused as soon as a call has been made', async () => {
  const positions = new Float32Array(3);
  const made = createCrowd(boxes(), { positions });
  positions.fill(-7);
  const { crowd } = await made;
  const [path, heights] = [Float32Array.of(10, 0, 0), new Float32Array(4).fill(2)];
  const calls = [crowd.follow(path, { speed: 1 }), crowd.setGround({ heights, min: [0, 0], max: [1, 1] })];
  path.fill(-7);
  heights.fill(-7);
  await Promise.all(calls);
  crowd.update(4);
  expect([...(await crowd.readPositions())]).toEqual([4, 2, 0]);
});

test("a blend goes by the model's own speeds, even if an attachment reaches below its feet", async () => {
  const { crowd, scene } = await createCrowd(createRobot());
  await crowd.attach(boxes(['Staff'], createBox({ height: 6 })), 0);
  await crowd.blend(['Idle', 'Walk']);
  expect(stateOf(scene).movement.blends.spaceOf(0).thresholds).toEqual([
    0,
    Math.fround(crowd.model.clips[1].speed),
  ]);
});

test('attachments that come and go leave nothing behind, nor take over who carried the last', async () => {
  const { crowd, scene } = await createCrowd(boxes(), { count: 3 });
  const carriers = () => {
    const { model, appearance } = stateOf(scene);
    return [0, 1, 2].filter((member) => appearance.shows(member, model.parts[1].name));
  };
  let last = await crowd.attach(boxes(), 0);
  last.setVisible(false, [1]);
  for (const members of [undefined, [0], [2, 1], undefined, [1]]) {
    last.detach();
    const held = await crowd.attach(boxes(), 0, { members });
    last.setVisible(false);
    await crowd.settled();
    expect(carriers()).toEqual(members?.toSorted() ?? [0, 1, 2]);
    last = held;
  }
  last.detach();
  await expect(crowd.attach(boxes(), 'Tail')).rejects.toThrow(/Tail/);
  await crowd.settled();
  expect(stateOf(scene).appearance.columns.length).toBeLessThanOrEqual(2);
  expect(scene.models.size).toBe(1);
});

test('an update that brings a material that three.js does not have is refused', async () => {
  const { crowd } = await createCrowd(boxes());
  const rig = crowd.model.toRig();
  await expect(crowd.model.update(boxes())).rejects.toMatchObject({ code: 'unsupported' });
  expect(crowd.model.toRig()).toBe(rig);
});

/** Boxes that slide along X at one unit a second. */
function sliding(duration) {
  const [times, values] = [Float32Array.of(0, duration), Float32Array.of(0, 0, 0, duration, 0, 0)];
  const tracks = [{ joint: 0, property: 'translation', interpolation: 'linear', times, values }];
  return { ...boxes(), clips: [{ name: 'Slide', duration, tracks }] };
}

test("a clip that an attachment's own makes longer ends when both have", async () => {
  const { crowd } = await createCrowd(sliding(1), { loop: false });
  const ends = [];
  crowd.on('end', () => ends.push(crowd.time));
  await crowd.attach(sliding(3), 0);
  for (let second = 0; second < 4; second++) crowd.update(1);
  expect(ends).toEqual([3]);
});

test('a number that is used again loses the time offset that it was given', async () => {
  const { crowd, scene } = await createCrowd(sliding(1), { count: 2, timeOffsets: [0.25, 0.25] });
  crowd.removeMember(1);
  await crowd.addMember();
  expect([0, 1].map((member) => stateOf(scene).clips.offsetOf(member))).toEqual([0.25, undefined]);
});

test('members keep their clip through an update that reorders the clips and takes the last attachment off', async () => {
  const clips = ['A', 'B'].map((name) => ({ name, duration: 1, tracks: [] }));
  const source = { ...boxes(), joints: [createJoint('Root', -1), createJoint('Hand', 0)], clips };
  const { crowd, scene } = await createCrowd(source, { clip: 'A' });
  await crowd.attach(boxes(), 'Hand');
  const rig = crowd.model.toRig();
  await crowd.model.update({ ...rig, joints: rig.joints.slice(0, 1), clips: rig.clips.toReversed() });
  await crowd.settled();
  const { model, clips: played } = stateOf(scene);
  expect([model.parts.length, played.playing.clip]).toEqual([1, 1]);
});

test('an option that refers to itself is refused by name', async () => {
  const parent = {};
  parent.children = [{ parent }];
  await expect(createCrowd(boxes(), { parent })).rejects.toThrow(/"parent"/);
  const { crowd } = await createCrowd(boxes());
  await expect(crowd.follow([1, 0, 0], { speed: 1, parent })).rejects.toThrow(/follow.*"parent"/);
});
