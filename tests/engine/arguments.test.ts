import { expect, test } from 'vitest';
import { createStage } from '../../src/index.ts';
import { expectRefused } from './refusal.ts';
import { figure, floats, gauge } from './rigs.ts';
import { HEADLIGHT, useStage, withStage } from './stages.ts';

const view = useStage({ backend: 'webgl2' });
const create = (options) => createStage(document.body, options);
const add = (options) => view.stage.addCrowd(view.models[0], options);
const light = (...lights) => view.stage.setLights({ ambient: 'white', lights });
const aim = (...cameras) => cameras.map((camera) => view.stage.setCamera(camera));

test.each([
  ['no element', () => createStage(null), /element/],
  ['a canvas as the element', () => createStage(document.createElement('canvas')), /div/],
  ['an unknown back end', () => create({ backend: 'webgl' }), /backend.*"webgl2"/],
  ['a colour in bytes', () => light({ ...HEADLIGHT, color: [255, 0, 0] }), /lights\[0\]\.color\[0\]/],
  ['an unknown colour', () => create({ background: 'blurple' }), /background/],
  ['no source', () => view.stage.load(), /source/],
  ['no files', () => view.stage.load([]), /source/],
  ['a promise as the model', () => view.stage.addCrowd(Promise.resolve()), /await/],
  ['a negative count', () => add({ count: -1 }), /count/],
  ['an unknown clip', () => add({ clip: 'Run' }), /"ramp".*"Run"/],
  ['too few positions', () => add({ count: 2, positions: [0, 0, 0] }), /positions\.length/],
  ['a position that is null', () => add({ positions: [0, null, 0] }), /positions\[1\]/],
  ['positions that are BigInts', () => add({ positions: new BigInt64Array(3) }), /positions\[0\]/],
  ['a number as the offsets', () => add({ count: 2, timeOffsets: 0 }), /timeOffsets/],
  ['a number as the positions', () => add({ positions: 5 }), /positions/],
  ['a rotation of no length', (crowd) => crowd.set({ rotations: [0, 0, 0, 0] }), /rotation 0/],
  ['values past the last member', (crowd) => crowd.set({ speeds: [1, 1] }, 1), /speeds/],
  ['a fractional count', (crowd) => crowd.setCount(1.5), /count/],
  ['a clip index past the end', (crowd) => crowd.play(5), /clip/],
  ['a negative fade', (crowd) => crowd.play('a', { fade: -1 }), /fade/],
  ['a glide without seconds', (crowd) => crowd.glide([0, 0, 0], {}), /seconds/],
  ['a member past the end', (crowd) => crowd.readPose(2), /member/],
  ['an eye on its target', () => aim({ eye: [1, 1, 1], target: [1, 1, 1] }), /eye/],
  ['a field of view of 180', () => aim({ fov: 180 }), /fov/],
  ['far before near', () => aim({ near: 5, far: 1 }), /far/],
  ['near beyond an earlier far', () => aim({ far: 1 }, { near: 5 }), /far/],
  [
    'perspective with an earlier near of 0',
    () => aim({ projection: 'orthographic', near: 0 }, { projection: 'perspective' }),
    /near/,
  ],
  ['nine lights', () => light(...Array(9).fill(HEADLIGHT)), /at most 8/],
  ['a light without a direction', () => light({ type: 'directional', direction: [0, 0, 0] }), /direction/],
  ['an unknown event', () => view.stage.on('tick', () => {}), /"error"/],
  [
    'an infinity in a typed array',
    (crowd) => crowd.set({ positions: floats(1, 1, 1, 1, Infinity, 1) }),
    /positions\[4\]/,
  ],
  ['a double too large for the GPU', (crowd) => crowd.set({ speeds: Float64Array.of(1e300) }), /speeds\[0\]/],
  [
    'a wrong value after a right one',
    (crowd) => crowd.set({ positions: [5, 5, 5], clips: [9] }),
    /clips\[0\]/,
  ],
  ['a misspelt value', (crowd) => crowd.set({ position: [1, 1, 1] }), /"positions".*"position"/],
  ['an unknown tint', (crowd) => crowd.setAll({ position: [5, 5, 5], tint: 'blurple' }), /tint/],
  ['a range past the end', (crowd) => crowd.setAll({ speed: 1 }, { first: 1, count: 2 }), /count/],
  ['a glide with seconds and a speed', (crowd) => crowd.glide([0, 0, 0], { seconds: 1, speed: 1 }), /speed/],
  ['a glide at no speed', (crowd) => crowd.glide([0, 0, 0], { speed: 0 }), /speed/],
  ["an unknown crowd's event", (crowd) => crowd.on('done', () => {}), /"arrive"/],
  ['an unknown joint', (crowd) => crowd.attach(crowd.model, 'hand'), /"root".*"hand"/],
  ['a part past the end', (crowd) => crowd.model.setMaterial({}, 1), /part/],
  ['a misspelt field of a material', (crowd) => crowd.model.setMaterial({ colour: [1, 0, 0] }), /"colour"/],
  ['a controller as the signal', () => view.stage.load('a.glb', { signal: new AbortController() }), /signal/],
  ['a snapshot of no width', () => view.stage.snapshot({ width: 0 }), /width/],
  ['fog that ends before it begins', () => view.stage.setFog({ near: 2, far: 1 }), /far/],
  ['a negative grid', () => view.stage.setFloor({ grid: -1 }), /grid/],
])('%s is refused, and the message says what to change', async (_, call, words) => {
  const crowd = await view.add(gauge(), { count: 2 });
  const positions = await crowd.readPositions();
  await expectRefused(() => call(crowd), 'invalid-argument', words);
  expect(await crowd.readPositions()).toEqual(positions);
  expect([crowd.count, (await view.stage.stats()).members]).toEqual([2, 2]);
});

test('a rig that contradicts itself is refused', () =>
  expectRefused(() => view.stage.addModel(figure({ joints: [] })), 'invalid-rig', /joint/));

test("a material's colour out of range is refused, and the material stays", async () => {
  const model = await view.model(figure());
  await expectRefused(() => model.setMaterial({ color: [255, 0, 0] }), 'invalid-rig', /material\.color\[0\]/);
  expect(model.toRig().parts[0].material.color).toEqual([1, 1, 1]);
});

test('too many members are refused', async () => {
  const crowd = await view.add(figure());
  await expectRefused(() => crowd.setCount(1e9), 'too-large', /1,048,576/);
  await expectRefused(() => add({ count: 2 ** 20 }), 'too-large', /1,048,577/);
  expect(crowd.count).toBe(1);
});

test('a disposed model takes its crowds with it', async () => {
  const crowd = await view.add(gauge());
  crowd.model.dispose();
  await expectRefused(() => crowd.play('a'), 'disposed', /removed/);
  await expectRefused(add, 'disposed', /figure/);
  expect((await view.stage.stats()).members).toBe(0);
});

test("another stage's model is refused", async () => {
  const model = await view.model(figure());
  await withStage({ backend: 'webgl2' }, ({ stage }) =>
    expectRefused(() => stage.addCrowd(model), 'invalid-argument', /toRig/),
  );
});
