import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sampleCurve } from '../../src/project/curves/compile-curve.ts';
import { HANDLES, LINEAR } from '../../src/project/curves/curve.ts';
import { keyCamera } from '../../src/project/keys/camera-keys.ts';
import { AXES, valueAt } from '../../src/project/keys/channels.ts';
import { setLength, setLoop } from '../../src/project/keys/clip-edits.ts';
import { copyKeys, pasteKeys } from '../../src/project/keys/key-clipboard.ts';
import { carryOver, combine, selectBetween } from '../../src/project/keys/key-selection.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { CAMERA, keyBeside, keyNear, lanesOf } from '../../src/project/keys/lanes.ts';
import { deleteKeys, easeKeys, retimeKeys, sharedEase } from '../../src/project/keys/selection-edits.ts';
import { aimHandles, raiseKeys, tracesOf } from '../../src/project/keys/traces.ts';
import { createClip } from '../../src/project/project.ts';
import { createJoint } from '../../src/rig/rig.ts';

const JOINTS = [createJoint('Hip', -1), createJoint('Knee', 0)];
const SHOT = { eye: [0, 0, 5], target: [0, 0, 0], fov: 40, height: 2 };

const curve = (times, values = times, ease = LINEAR) => ({
  times: Float32Array.from(times),
  values: Float32Array.from(values),
  eases: new Uint8Array(times.length).fill(ease),
});
const turn = (joint, keys, axis = AXES.z) => ({ joint, property: 'angle', axis, curve: keys });
const clipOf = (...channels) => createClip('Test', { channels });
const all = (clip, start = 0, end = Infinity) => ({
  clip,
  keys: selectBetween(clip, lanesOf(clip), start, end),
});
const listed = (keys) => Object.fromEntries([...keys].map(([lane, own]) => [lane, [...own]]));
const pairs = ({ times, values }) => [...times].map((time, key) => [time, values[key]]);

/** Keys on quarter seconds, each valued by its first time, and some of them chosen. */
const chosenKeys = fc
  .uniqueArray(fc.record({ quarter: fc.nat(24), isChosen: fc.boolean() }), {
    minLength: 1,
    selector: (key) => key.quarter,
  })
  .map((keys) =>
    keys.map(({ quarter, isChosen }) => ({ time: quarter / 4, isChosen })).sort((a, b) => a.time - b.time),
  )
  .filter((keys) => keys.some(({ isChosen }) => isChosen));
const keyedOf = (keys) => ({
  clip: clipOf(turn(0, curve(keys.map(({ time }) => time)))),
  keys: new Map([[0, Uint32Array.from(keys.flatMap(({ isChosen }, key) => (isChosen ? [key] : [])))]]),
});

test('moved and scaled keys pass others, replace those they land on, and stay selected', () => {
  fc.assert(
    fc.property(chosenKeys, fc.constantFrom(0.5, 1, 2), fc.nat(24), (keys, scale, quarter) => {
      const chosen = keys.filter(({ isChosen }) => isChosen).map(({ time }) => time);
      const shift = quarter / 4 - scale * chosen[0];
      const expected = new Map(keys.filter(({ isChosen }) => !isChosen).map(({ time }) => [time, time]));
      for (const time of chosen) expected.set(scale * time + shift, time);

      const before = keyedOf(keys);
      const { clip, keys: selected } = retimeKeys(before, scale, shift);
      const { curve: moved } = clip.channels[0];
      expect(pairs(moved)).toEqual([...expected].sort((a, b) => a[0] - b[0]));
      expect([...selected.get(0)].map((key) => moved.values[key])).toEqual(chosen);
      expect(before).toEqual(keyedOf(keys));
    }),
    { numRuns: 400 },
  );
});

test('keys that are cut and pasted in place give back the curve', () => {
  fc.assert(
    fc.property(chosenKeys, (keys) => {
      const before = keyedOf(keys);
      const copied = copyKeys(JOINTS, before);
      const after = pasteKeys(JOINTS, deleteKeys(before).clip, copied, copied.start);
      expect(after.clip.channels[0].curve).toEqual(before.clip.channels[0].curve);
      expect(listed(after.keys)).toEqual(listed(before.keys));
    }),
  );
});

test('selections add and subtract as sets do', () => {
  const keys = fc.uniqueArray(fc.nat(12), { minLength: 1 }).map((some) => some.sort((a, b) => a - b));
  fc.assert(
    fc.property(keys, keys, (a, b) => {
      const [first, second] = [a, b].map((own) => new Map([[0, Uint32Array.from(own)]]));
      expect(listed(combine(first, second, 'add'))).toEqual({
        0: [...new Set([...a, ...b])].sort((x, y) => x - y),
      });
      const left = a.filter((key) => !b.includes(key));
      expect(listed(combine(first, second, 'remove'))).toEqual(left.length > 0 ? { 0: left } : {});
    }),
  );
});

test('scaling keeps the shape that handles give', () => {
  const shaped = { ...curve([0, 1], [0, 10], HANDLES), slopes: Float32Array.of(0, 40, -5, 0) };
  const { clip } = retimeKeys(all(clipOf(turn(0, shaped))), 3, 1);
  expect(sampleCurve(clip.channels[0].curve, 1.9)[0]).toBeCloseTo(sampleCurve(shaped, 0.3)[0], 4);
});

test('camera keys move, lengthen the clip, and go with the last of them', () => {
  const keyed = all(keyCamera(clipOf(), 1, SHOT));
  const { clip } = retimeKeys(keyed, 1, 5);
  expect([[...clip.camera.times], clip.duration]).toEqual([[6], 6]);
  expect(deleteKeys(keyed).clip).not.toHaveProperty('camera');
  const [lens] = tracesOf(clip, CAMERA).filter(({ name }) => name === 'Angle');
  expect(raiseKeys(keyed, lens, -500).clip.camera.values[6]).toBe(1);
});

test('a selection follows its keys when posing adds keys and channels before them', () => {
  const { clip, keys } = all(clipOf(turn(0, curve([1, 2, 3]))), 2, 2);
  const values = [AXES.y, AXES.z].map((axis) => ({ joint: 0, property: 'angle', axis, value: [9] }));
  expect(listed(carryOver(clip, keys, keyValues(JOINTS, clip, 0.5, values)))).toEqual({ 1: [2] });
});

test('pasted keys find their joints by name, and those that fit none are left out', () => {
  const morphs = { joint: 0, property: 'weights', curve: curve([1], [0.5]) };
  const copied = copyKeys(JOINTS, all(clipOf(turn(0, curve([1, 2])), turn(1, curve([2])), morphs)));
  const { clip } = pasteKeys([createJoint('Tail', -1), createJoint('Hip', 0)], clipOf(), copied, 5);
  expect(clip.channels.map(({ joint, curve }) => [joint, ...curve.times])).toEqual([[1, 5, 6]]);
  expect(clip.duration).toBe(6);
});

test('pasted channels that are new to a clip leave the others whole, and can be read and keyed', () => {
  const copied = copyKeys(JOINTS, all(clipOf(turn(0, curve([1], [10]), AXES.y), turn(1, curve([1], [20])))));
  const { clip } = pasteKeys(JOINTS, clipOf(turn(0, curve([0], [1])), turn(1, curve([0], [2]))), copied, 1);
  const addresses = [
    [0, AXES.y],
    [0, AXES.z],
    [1, AXES.z],
  ].map(([joint, axis]) => ({ joint, property: 'angle', axis }));
  const at = (time) => addresses.map((address) => valueAt(JOINTS, clip, address, time)[0]);
  expect([at(0), at(1)]).toEqual([
    [0, 1, 2],
    [10, 1, 20],
  ]);
  expect(keyValues(JOINTS, clip, 2, [{ ...addresses[0], value: [5] }]).channels).toHaveLength(3);
});

test('an ease goes to the selected keys only', () => {
  const { clip } = easeKeys(all(clipOf(turn(0, curve([0, 1, 2], [0, 10, 20]))), 0, 0), 'step');
  expect([0.5, 1.5].map((time) => sampleCurve(clip.channels[0].curve, time)[0])).toEqual([0, 15]);
  expect([sharedEase(all(clip, 0, 0)), sharedEase(all(clip))]).toEqual(['step', undefined]);
});

test('the keys beside and near a time', () => {
  const clip = clipOf(turn(0, curve([0.1, 2])), turn(1, curve([1])));
  expect([-1, 1].map((way) => keyBeside(clip, [0, 1], 0.1, way))).toEqual([-Infinity, 1]);
  expect([-1, 1].map((way) => keyBeside(clip, [0, 1], 2, way))).toEqual([1, Infinity]);
  expect([0.3, 0.1].map((reach) => keyNear(clip, [0, 1], 1.2, reach))).toEqual([1, undefined]);
});

test('a dragged quaternion keeps a length of 1', () => {
  const clip = clipOf({ joint: 0, property: 'rotation', curve: curve([0], [0, 0, 0, 1]) });
  fc.assert(
    fc.property(fc.nat(3), fc.double({ min: -3, max: 3, noNaN: true }), (component, amount) => {
      const { values } = raiseKeys(all(clip), { lane: 0, component }, amount).clip.channels[0].curve;
      expect(Math.hypot(...values)).toBeCloseTo(1, 5);
      expect(values[component]).toBeCloseTo(Math.max(Math.min(amount + (component === 3), 1), -1), 5);
    }),
  );
});

test('a handle between q and nearly -q still takes the short way', () => {
  const rotations = curve([0, 1], [0, 0, 0, 1, 0, 0, -Math.sin(0.1), -Math.cos(0.1)]);
  const clip = clipOf({ joint: 0, property: 'rotation', curve: rotations });
  const aimed = aimHandles(clip, { lane: 0, component: 0 }, 0, ['in', 'out'], 0);
  expect(sampleCurve(aimed.channels[0].curve, 0.5, true)[2]).toBeCloseTo(Math.sin(0.05), 3);
});

test('a clip is never shorter than its keys, and its loop is cut to fit', () => {
  const clip = setLoop(clipOf(turn(0, curve([0, 2]))), [1, 4]);
  expect(setLength(clip, 0)).toMatchObject({ duration: 2, loop: [1, 2] });
  expect(setLoop(clip, [0, 4])).not.toHaveProperty('loop');
  expect(setLength(setLoop(clip, [3, 4]), 2)).not.toHaveProperty('loop');
  for (const start of [4, 40]) expect(setLoop(clip, [start, 4])).toBe(clip);
});
