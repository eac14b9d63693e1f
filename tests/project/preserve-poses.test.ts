import fc from 'fast-check';
import { Euler, Quaternion } from 'three';
import { expect, test } from 'vitest';
import { EASES } from '../../src/project/curves/curve.ts';
import { rotationValues } from '../../src/project/curves/rotation-values.ts';
import { AXES, poseValues, valueAt } from '../../src/project/keys/channels.ts';
import { pasteKeys } from '../../src/project/keys/key-clipboard.ts';
import { setKey } from '../../src/project/keys/key-edits.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { figureInClip } from '../../src/project/posing/figure-at.ts';
import { readFigurePose, valuesForPose } from '../../src/project/posing/whole-pose.ts';
import { createClip } from '../../src/project/project.ts';
import { createJoint } from '../../src/rig/rig.ts';

const joints = [
  createJoint('A', -1),
  createJoint('B', 0, { translation: [0, 1, 0], rotation: [0, 0.6, 0, 0.8] }),
  createJoint('C', 1, { weights: [0.25, 0] }),
];
const angle = (joint, axis, degrees) => ({ joint, property: 'angle', axis, value: [degrees] });
const keyAll = (clip, time) => keyValues(joints, clip, time, poseValues(joints, clip, time));

test.each([
  ['no key', createClip(''), AXES.z],
  ['a key of the whole pose at 0', keyAll(createClip(''), 0), AXES.z],
  ['a key about another axis at 0', keyAll(createClip(''), 0), AXES.x],
])('turning a joint that has %s leaves the poses before and after', (_, empty, axis) => {
  const posed = [0.5, 1, 2].reduce(
    (clip, t) => keyValues(joints, clip, t, [angle(0, AXES.z, 10 * t)]),
    empty,
  );
  const clip = keyValues(joints, posed, 1.5, [angle(1, axis, 90)]);
  const degrees = [0, 0.5, 0.75, 1, 1.25, 1.5, 2].map(
    (time) => valueAt(joints, clip, angle(1, axis), time)[0],
  );
  expect(degrees).toEqual([0, 0, 0, 0, 45, 90, 0]);
});

test('a key that changes no other pose adds no other key', () => {
  const posed = keyValues(joints, keyAll(createClip(''), 0), 1, [angle(0, AXES.z, 10)]);
  const clip = keyValues(joints, posed, 2, [angle(1, AXES.z, 0)]);
  expect(clip.channels.map(({ curve }) => [...curve.times])).toEqual([[0, 1], [0, 2], [0]]);
});

const turn = (n) => new Quaternion().setFromEuler(new Euler(n, 2 * n, -n)).toArray();
const keying = (valuesOf) => (clip, time, joint, n) =>
  keyValues(joints, clip, time, valuesOf(joint, n, clip, time));
const pasting = (keyOf) => (clip, time, joint, n) => {
  const { value, ...address } = keyOf(joint, n);
  const channels = [{ name: joints[joint].name, address, curve: setKey(undefined, 0, value, clip.ease) }];
  return pasteKeys(joints, clip, { start: 0, channels }, time).clip;
};
const WAYS = {
  field: keying((joint, n) => [angle(joint, AXES.x, 40 * n)]),
  slantedAxis: keying((joint, n) => [angle(joint, [1, 1, 0], 40 * n)]),
  gizmo: keying((joint, n, clip, time) => rotationValues(joints, clip, time, joint, turn(n))),
  move: keying((joint, n) => [{ joint, property: 'translation', value: [n, 1, 0] }]),
  scale: keying((joint, n) => [{ joint, property: 'scale', value: [1, 4 + n, 1] }]),
  morph: keying((_, n) => [{ joint: 2, property: 'weights', value: [0, n] }]),
  wholePose: keyAll,
  pastedPose: keying((_, n, clip, time) =>
    valuesForPose(joints, clip, time, new Map(readFigurePose(joints, clip, Math.abs(n)).entries())),
  ),
  pastedAngle: pasting((joint, n) => angle(joint, AXES.y, 40 * n)),
  pastedQuaternion: pasting((joint, n) => ({ joint, property: 'rotation', value: turn(n) })),
};

test('however a key is made, every other pose stays as it was', () => {
  const edit = fc.tuple(
    fc.constantFrom(...Object.keys(WAYS)),
    fc.nat(8),
    fc.nat(2),
    fc.integer({ min: -3, max: 3 }),
  );
  const numbersAt = (clip, time) => {
    const { worlds, pose } = figureInClip(joints, clip, time);
    return [...worlds.flatMap((matrix) => [...matrix]), ...pose[2].weights];
  };
  fc.assert(
    fc.property(fc.constantFrom(...EASES), fc.array(edit, { minLength: 8, maxLength: 16 }), (ease, edits) => {
      let clip = createClip('', { ease });
      const made = new Map();
      for (const [way, step, joint, n] of edits) {
        const before = clip;
        clip = WAYS[way](clip, step / 2, joint, n);
        if (clip !== before) made.set(step / 2, numbersAt(clip, step / 2));
        for (const [time, numbers] of made)
          expect(
            Math.max(...numbersAt(clip, time).map((value, i) => Math.abs(value - numbers[i]))),
          ).toBeLessThan(0.01);
      }
    }),
    { seed: 1, numRuns: 200 },
  );
});
