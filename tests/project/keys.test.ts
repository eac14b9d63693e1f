import fc from 'fast-check';
import { Euler, Quaternion } from 'three';
import { expect, test } from 'vitest';
import { compile } from '../../src/project/compile.ts';
import { compileCurve, sampleCurve } from '../../src/project/curves/compile-curve.ts';
import { EASES } from '../../src/project/curves/curve.ts';
import { eulerAngles, rotationValues } from '../../src/project/curves/rotation-values.ts';
import { projectFromRig } from '../../src/project/from-rig.ts';
import { AXES, valueAt } from '../../src/project/keys/channels.ts';
import { setEases, setHandle, setKey } from '../../src/project/keys/key-edits.ts';
import { mergeKeys, pickKeys, removeKeys, retimeCurve } from '../../src/project/keys/key-runs.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { changeClip, createClip, createProject } from '../../src/project/project.ts';
import { setMaterial } from '../../src/project/rigging/look-edits.ts';
import { setPivot } from '../../src/project/rigging/rest-edits.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose } from '../../src/rig/sample/sample-pose.ts';
import { sampleTrack } from '../../src/rig/sample/sample-track.ts';
import { FLAG, sampleProject } from './sample-project.ts';

/** A key a second. */
const curveOf = (ease, ...values) =>
  values.reduce((curve, value, time) => setKey(curve, time, [value].flat(), ease), undefined);
const at = (curve, time) => sampleCurve(curve, time)[0];
const joints = [createJoint('A', -1), createJoint('B', 0)];
const angle = (joint, axis, degrees) => ({ joint, property: 'angle', axis, value: [degrees] });

test.each([
  ['step', 0],
  ['linear', 25],
  // 3t² - 2t³.
  ['ease', 15.625],
  // The same, less t²(1 - t) of the slope 100 through the middle key.
  ['smooth', 15.625 - 4.6875],
])('a quarter of the way from 0 to 100, %s gives %f', (ease, value) => {
  expect(at(curveOf(ease, 0, 100, 200), 0.25)).toBeCloseTo(value, 4);
});

test('each span keeps its own ease when they are mixed, and times still rise', () => {
  const curve = setEases(setEases(curveOf('linear', 0, 100, 200, 300), [1], 'step'), [2], 'ease');
  expect([0.25, 1.5, 1.9999, 2, 2.25].map((time) => at(curve, time))).toEqual([25, 100, 100, 200, 215.625]);
  expect([...compileCurve(curve).times].every((time, i, all) => i === 0 || time > all[i - 1])).toBe(true);
});

test('smooth never overshoots its keys', () => {
  const values = fc.array(fc.integer({ min: -900, max: 900 }), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(values, fc.integer({ min: 0, max: 99 }), (keys, percent) => {
      const value = at(curveOf('smooth', ...keys), 1 + percent / 100);
      expect(value).toBeGreaterThan(Math.min(keys[1], keys[2]) - 1e-3);
      expect(value).toBeLessThan(Math.max(keys[1], keys[2]) + 1e-3);
    }),
    { seed: 1 },
  );
});

test('a handle bends its own span only, and a key added on the curve leaves its shape', () => {
  const curve = setHandle(curveOf('linear', 0, 100, 200), 0, 'out', 0, 500);
  // Halfway, a Hermite span is the mean of its ends plus an eighth of the difference of its slopes.
  expect([at(curve, 0.5), at(curve, 1.5)]).toEqual([50 + (500 - 100) / 8, 150]);
  expect(at(setKey(curve, 0.3, [at(curve, 0.3)], 'linear'), 0.5)).toBeCloseTo(100, 3);
  expect(at(retimeCurve(curve, 2, 1), 2)).toBeCloseTo(100, 3);
});

test('a curve is sampled as the engine plays it, whatever its eases', () => {
  const key = fc.tuple(
    fc.nat(12),
    fc.nat(99),
    fc.constantFrom(undefined, undefined, undefined, undefined, ...EASES),
  );
  fc.assert(
    fc.property(fc.array(key, { maxLength: 25, size: 'max' }), (keys) => {
      let curve = curveOf('smooth', [0, 1]);
      for (const [time, value, ease] of keys) {
        if (ease) curve = setEases(curve, [value % curve.times.length], ease);
        curve = setKey(curve, time, [value, -time], 'smooth');
      }
      const track = { ...compileCurve(curve), joint: 0, property: 'weights' };
      for (let time = -1; time < 13; time += 0.25) {
        const played = [...sampleTrack(track, time, new Float32Array(2))];
        expect(sampleCurve(curve, time)).toEqual(played.map((value) => expect.closeTo(value, 3)));
      }
    }),
    { seed: 1 },
  );
});

test('eased quaternion keys q and -q do not move', () => {
  const curve = curveOf('ease', [0.6, 0, 0, 0.8], [-0.6, 0, 0, -0.8], [0, 0, 0, 1]);
  expect(Math.abs(sampleCurve(curve, 0.4, true)[0])).toBeCloseTo(0.6, 5);
});

test('a moved key replaces the one that it lands on', () => {
  const curve = curveOf('linear', 0, 10, 20);
  const moved = mergeKeys(removeKeys(curve, [0]), retimeCurve(pickKeys(curve, [0]), 1, 2));
  expect([[...moved.times], [...moved.values]]).toEqual([
    [1, 2],
    [10, 0],
  ]);
  expect(removeKeys(curve, [0, 1, 2])).toBeUndefined();
});

test('posing a joint for the first time leaves the poses keyed before', () => {
  const clip = [
    [1, angle(0, AXES.z, 10)],
    [2, angle(1, AXES.z, 20)],
    [3, angle(1, AXES.x, 30)],
  ].reduce(
    (before, [time, value]) => keyValues(joints, before, time, [value]),
    createClip('', { duration: 0 }),
  );
  const degrees = (joint, axis) =>
    [0, 1, 2, 3].map((time) => valueAt(joints, clip, angle(joint, axis), time)[0]);
  expect([degrees(0, AXES.z), degrees(1, AXES.z), degrees(1, AXES.x)]).toEqual([
    [0, 10, 10, 10],
    [0, 0, 20, 20],
    [0, 0, 0, 30],
  ]);
  expect(clip.duration).toBe(3);
});

test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX'])(
  "angles in the order %s undo three.js's, also at the poles and past a turn",
  (order) => {
    const names = [...order.toLowerCase()];
    for (const degrees of [
      [20, -50, 130],
      [400, 120, -725],
      [30, 90, 10],
      [30, -90, 10],
    ]) {
      const euler = new Euler(0, 0, 0, order);
      for (const [n, name] of names.entries()) euler[name] = (degrees[n] * Math.PI) / 180;
      const near = [degrees[0] + 5, degrees[1] - 5, degrees[2]];
      const found = eulerAngles(
        new Quaternion().setFromEuler(euler).toArray(),
        names.map((name) => AXES[name]),
        near,
      );
      expect(found).toEqual(degrees.map((value) => expect.closeTo(value, 3)));
    }
  },
);

test('whatever channels a joint has, it can be given any rotation', () => {
  const channel = fc.constantFrom(
    ...[AXES.x, AXES.y, AXES.z, [1, 1, 0]].flatMap((axis) => [
      angle(1, axis, 40),
      { ...angle(1, axis, -70), nth: 1 },
    ]),
    { joint: 1, property: 'rotation', value: [0, 0.6, 0, 0.8] },
  );
  const wanted = new Quaternion().setFromEuler(new Euler(0.3, -1.1, 2));
  fc.assert(
    fc.property(fc.array(channel, { maxLength: 5 }), (values) => {
      const before = keyValues(joints, createClip(''), 0, values);
      const clip = keyValues(joints, before, 0, rotationValues(joints, before, 0, 1, wanted.toArray()));
      const rig = compile(createProject({ joints, clips: [clip] }));
      const { rotation } = samplePose(rig, [{ clip: rig.clips[0], time: 0, weight: 1 }])[1];
      expect(Math.abs(new Quaternion(...rotation).dot(wanted))).toBeCloseTo(1, 5);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an imported rig compiles back to itself', () => {
  expect(compile(projectFromRig(FLAG))).toEqual({ ...FLAG, name: 'flag' });
});

test('what an edit leaves alone compiles to the same objects', () => {
  const project = setPivot(sampleProject(), 1, [0.8, 0.4, 0]);
  const before = compile(project);
  const keyed = compile(
    changeClip(project, 0, (clip) => keyValues(project.joints, clip, 1, [angle(2, AXES.z, 5)])),
  );
  expect(keyed.parts).toBe(before.parts);
  expect(keyed.clips[1]).toBe(before.clips[1]);
  expect(keyed.clips[0].tracks[0]).toBe(before.clips[0].tracks[0]);
  const painted = compile(setMaterial(project, [2], { color: [1, 0, 1] }));
  expect(painted.clips).toBe(before.clips);
  expect(painted.parts[2].mesh).toBe(before.parts[2].mesh);
});
