import fc from 'fast-check';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createRobot } from '../../src/figures/index.ts';
import { createCourseProject } from '../../src/project/course-figure.ts';
import { projectFromRig } from '../../src/project/from-rig.ts';
import { AXES, valueAt } from '../../src/project/keys/channels.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { ghostTimes, posesAround } from '../../src/project/keys/pose-times.ts';
import { facingAt } from '../../src/project/posing/facing.ts';
import { limbEnds, limbOf } from '../../src/project/posing/limbs.ts';
import { mirrorFigurePose, symmetryOf } from '../../src/project/posing/mirror-pose.ts';
import { shiftedTranslation, topmost, turnedRotation } from '../../src/project/posing/model-space.ts';
import { solveTwoBoneIk } from '../../src/project/posing/two-bone-ik.ts';
import { readFigurePose, transferJointPose, valuesForPose } from '../../src/project/posing/whole-pose.ts';
import { createClip } from '../../src/project/project.ts';
import { createJoint } from '../../src/rig/rig.ts';

const robot = projectFromRig(createRobot());
const arms = createCourseProject();
const named = (name) => robot.joints.findIndex((joint) => joint.name === name);

const number = (least, most) => fc.integer({ min: 1000 * least, max: 1000 * most }).map((n) => n / 1000);
const vector = (size) => fc.tuple(number(-size, size), number(-size, size), number(-size, size));
const turn = vector(2).map((axis) => new Quaternion(...axis, 0.5).normalize().toArray());
const bone = vector(1).filter((offset) => Math.hypot(...offset) > 0.2);

/** World matrices by three.js. */
function worldsOf(joints, pose) {
  const worldOf = (joint) => {
    if (joint < 0) return new Matrix4();
    const { translation, rotation, scale } = pose[joint];
    const local = new Matrix4().compose(
      new Vector3(...translation),
      new Quaternion(...rotation),
      new Vector3(...scale),
    );
    return worldOf(joints[joint].parent).multiply(local);
  };
  return joints.map((_, joint) => worldOf(joint));
}

const posedOf = (joints, pose = joints) => ({
  joints,
  pose,
  worlds: worldsOf(joints, pose).map((world) => world.elements),
});
const placed = (joints, placements) =>
  worldsOf(
    joints,
    joints.map((joint, n) => ({ ...joint, ...placements.get(n) })),
  );
const origin = (world) => new Vector3().setFromMatrixPosition(world);
const shown = (joints, clip, time = 0) => worldsOf(joints, readFigurePose(joints, clip, time));
const withStances = (joints, clip, time, figurePose) =>
  keyValues(joints, clip, time, valuesForPose(joints, clip, time, figurePose));
const mirrored = (joints, clip, time = 0, chosen = [...joints.keys()]) =>
  withStances(joints, clip, time, mirrorFigurePose(joints, readFigurePose(joints, clip, time), chosen));
const aboutZ = (joint, degrees) => ({ joint, property: 'angle', axis: AXES.z, value: [degrees] });
const anglesOf = (clip, time = 0) =>
  [0, 1, 2, 3].map((joint) => valueAt(arms.joints, clip, aboutZ(joint, 0), time)[0]);

function expectSame(actual, expected) {
  const errors = actual.flatMap((world, n) =>
    world.elements.map((value, i) => Math.abs(value - expected[n].elements[i])),
  );
  expect(Math.max(...errors)).toBeLessThan(1e-4);
}

describe('a change in the model’s space', () => {
  test('turns and shifts a joint alike under a turned, scaled or mirrored parent', () => {
    fc.assert(
      fc.property(
        turn,
        turn,
        turn,
        vector(2),
        fc.constantFrom(0.01, 3, -2),
        (above, own, by, shift, scale) => {
          const joints = [
            createJoint('Parent', -1, { rotation: above, scale: [scale, Math.abs(scale), Math.abs(scale)] }),
            createJoint('Child', 0, { rotation: own, translation: [1, 2, 3] }),
          ];
          const posed = posedOf(joints);
          const changes = {
            rotation: turnedRotation(posed, 1, by),
            translation: shiftedTranslation(posed, 1, shift),
          };
          const [, before] = worldsOf(joints, joints);
          const expected = new Matrix4().makeRotationFromQuaternion(new Quaternion(...by)).multiply(before);
          expected.setPosition(origin(before).add(new Vector3(...shift)));
          expectSame([placed(joints, new Map([[1, changes]]))[1]], [expected]);
        },
      ),
    );
  });

  test('leaves a joint alone whose parent is scaled to nothing', () => {
    const posed = posedOf([
      createJoint('', -1, { scale: [0, 0, 0] }),
      createJoint('', 0, { translation: [1, 2, 3] }),
    ]);
    expect(shiftedTranslation(posed, 1, [1, 0, 0])).toEqual([1, 2, 3]);
    expect(turnedRotation(posed, 1, [1, 0, 0, 0])).toEqual([0, 0, 0, 1]);
  });

  test('goes only to the topmost of the chosen joints', () => {
    expect(topmost(arms.joints, [1, 0, 3])).toEqual([0, 3]);
  });
});

describe('two-bone IK', () => {
  const chain = (names, offsets, turns = [], scale = [1, 1, 1]) => [
    createJoint('Body', -1, { scale }),
    ...names.map((name, n) =>
      createJoint(name, n, { translation: offsets[n], rotation: turns[n] ?? [0, 0, 0, 1] }),
    ),
  ];
  const pull = (joints, goal, forward = [0, 0, 1]) => {
    const posed = posedOf(joints);
    return placed(
      joints,
      solveTwoBoneIk(posed, limbOf(joints, 3), posed.worlds[3].slice(12, 15), goal, [0, 0, -1], forward),
    );
  };

  test('reaches any goal within reach, points at any beyond it, and keeps the bones’ lengths', () => {
    fc.assert(
      fc.property(
        bone,
        bone,
        turn,
        turn,
        bone,
        fc.constantFrom(2, -2),
        (upper, lower, first, second, way, scale) => {
          const joints = chain(
            ['Arm', 'Forearm', 'Hand'],
            [[0, 1, 0], upper, lower],
            [first, second],
            [scale, 2, 2],
          );
          const [a, b] = [upper, lower].map((offset) => 2 * Math.hypot(...offset));
          const shoulder = new Vector3(0, 2, 0);
          const offset = new Vector3(...way).multiplyScalar(2);
          const [, root, elbow, hand] = pull(joints, shoulder.clone().add(offset).toArray()).map(origin);
          const nearest = shoulder.clone().add(offset.clampLength(Math.abs(a - b), a + b));
          // A limb that is all but straight folds about an axis that is slightly off its own.
          expect(hand.distanceTo(nearest)).toBeLessThan(1e-2);
          expect(root.distanceTo(shoulder)).toBeLessThan(1e-9);
          expect(elbow.distanceTo(root)).toBeCloseTo(a, 6);
          expect(hand.distanceTo(elbow)).toBeCloseTo(b, 6);
        },
      ),
    );
  });

  test('bends a straight knee forwards, and keeps the foot level', () => {
    const [, , knee, foot] = pull(
      chain(
        ['Thigh', 'Shin', 'Foot'],
        [
          [0, 10, 0],
          [0, -5, 0],
          [0, -5, 0],
        ],
      ),
      [0, 2, 0],
    );
    expect(origin(knee).distanceTo(new Vector3(0, 6, 3))).toBeLessThan(1e-6);
    expectSame([foot], [new Matrix4().makeTranslation(0, 2, 0)]);
  });

  test('bends a straight elbow backwards, and reaches a goal right behind the shoulder', () => {
    const joints = chain(
      ['Arm', 'Forearm', 'Hand'],
      [
        [0, 0, 0],
        [5, 0, 0],
        [5, 0, 0],
      ],
    );
    expect(origin(pull(joints, [8, 0, 0])[2]).distanceTo(new Vector3(4, 0, -3))).toBeLessThan(1e-6);
    expect(origin(pull(joints, [8, 0, 0], [0, 0, -1])[2]).distanceTo(new Vector3(4, 0, 3))).toBeLessThan(
      1e-6,
    );
    expect(origin(pull(joints, [-8, 0, 0])[3]).distanceTo(new Vector3(-8, 0, 0))).toBeLessThan(1e-6);
    expect(origin(pull(joints, [0, 0, 0])[3]).length()).toBeLessThan(1e-6);
  });

  test('folds an elbow that is a little overstretched the right way', () => {
    const offsets = [
      [0, 0, 0],
      [5, 0, 0],
      [4.98, 0, -0.447],
    ];
    const elbow = origin(pull(chain(['Arm', 'Forearm', 'Hand'], offsets), [8, 0, 0])[2]);
    expect(elbow.distanceTo(new Vector3(4, 0, -3))).toBeLessThan(1e-2);
  });

  test.each([
    ['by side', (name) => name],
    ['without sides', (name, n) => name.replace(/Left|Right/, '') + n],
  ])('knows that a figure faces -Z, at rest or as posed, with its joints named %s', (_, rename) => {
    const joints = robot.joints.map((joint, n) => ({ ...joint, name: rename(joint.name, n) }));
    const turned = joints.map((joint) => (joint.parent < 0 ? { ...joint, rotation: [0, 1, 0, 0] } : joint));
    for (const rest of [joints, turned]) {
      const rig = { ...createRobot(), joints: rest, clips: [] };
      const facing = facingAt(rig, posedOf(rest, turned), limbOf(rest, named('LeftHand')));
      expect(facing[2]).toBeCloseTo(-1, 2);
    }
  });

  test('turns the facing of any other figure with the joint that carries the limb', () => {
    const joints = chain(
      ['Arm', 'Forearm', 'Hand'],
      [
        [0, 0, 0],
        [5, 0, 0],
        [5, 0, 0],
      ],
    );
    const pose = joints.with(0, { ...joints[0], rotation: [0, Math.SQRT1_2, 0, Math.SQRT1_2] });
    const rig = { name: '', joints, parts: [], clips: [] };
    expect(facingAt(rig, posedOf(joints, pose), limbOf(joints, 3))[0]).toBeCloseTo(1);
  });

  test('takes no bone of a limb for a trunk because it carries armour', () => {
    const plates = (parent) =>
      [1, 2, 3, 4].map((n) => createJoint('Plate', parent, { translation: [0, n, 0] }));
    const lone = [
      ...chain(
        ['Arm', 'Forearm', 'Hand'],
        [
          [1, 0, 0],
          [1, 0, 0],
          [1, 0, 0],
        ],
      ),
      ...plates(1),
      ...plates(2),
    ];
    expect(limbOf(lone, 3)).toMatchObject({ upper: 1, lower: 2, end: 3 });
    const nameless = [...arms.joints, ...plates(0), ...plates(2)].map((joint) => ({ ...joint, name: '' }));
    expect(limbOf(nameless, 1)).toMatchObject({ upper: 0, lower: 1 });
  });

  test('pulls the tip of a limb that has no hand, and keeps a flat figure flat', () => {
    const placements = solveTwoBoneIk(
      posedOf(arms.joints),
      limbOf(arms.joints, 1),
      [1, 0.4, 0.002],
      [0.7, 0.7, 0.002],
      [0, 0, -1],
      [0, 0, 1],
    );
    const tip = new Vector3(0.3, 0, 0).applyMatrix4(placed(arms.joints, placements)[1]);
    expect(tip.distanceTo(new Vector3(0.7, 0.7, 0.002))).toBeLessThan(1e-6);
    for (const { rotation } of placements.values())
      expect(Math.hypot(rotation[0], rotation[1])).toBeLessThan(1e-9);
  });

  test('finds limbs from fingers, past twist bones, and never turns the trunk', () => {
    expect(
      limbEnds(robot.joints)
        .map((joint) => robot.joints[joint].name)
        .sort(),
    ).toEqual(['LeftFoot', 'LeftHand', 'RightFoot', 'RightHand']);
    expect(limbOf(robot.joints, named('LeftShin'))).toMatchObject({
      upper: named('LeftThigh'),
      lower: named('LeftShin'),
      end: undefined,
    });
    expect(limbOf(robot.joints, named('Head'))).toMatchObject({ upper: named('Head'), lower: undefined });
    expect(limbOf(robot.joints, named('Root'))).toBeUndefined();
    const names = ['upper_arm.L', 'forearm.L', 'forearm_twist.L', 'hand.L', 'index.L'];
    expect(
      limbOf(
        chain(
          names,
          names.map(() => [1, 0, 0]),
        ),
        5,
      ),
    ).toEqual({ upper: 1, lower: 2, end: 4, kind: 'arm' });
  });
});

describe('whole poses', () => {
  const keyed = (...values) => keyValues(arms.joints, arms.clips[0], 0, values);

  test('a mirror swaps the arms’ angles, whole turns and all, and adds no other channel', () => {
    const clip = mirrored(arms.joints, keyed(aboutZ(0, 400), aboutZ(1, -30), aboutZ(3, 170)));
    expect(anglesOf(clip)).toEqual([0, -170, -400, 30]);
    expect(clip.channels).toHaveLength(4);
  });

  test('a mirror of the selection changes only the other side', () => {
    expect(anglesOf(mirrored(arms.joints, keyed(aboutZ(0, 40), aboutZ(3, 10)), 0, [0]))).toEqual([
      40, 0, -40, 10,
    ]);
  });

  test.each([0.3, 1.7])(
    'a mirrored dance is the dance in a mirror at %s s, and twice mirrored is itself',
    (time) => {
      const { joints } = robot;
      const dance = robot.clips.find(({ name }) => name === 'Dance');
      const once = mirrored(joints, dance, time);
      const before = shown(joints, dance, time);
      const mirror = new Matrix4().makeScale(-1, 1, 1);
      const opposite = ({ name }) =>
        named(name.replace(/Left|Right/, (side) => (side === 'Left' ? 'Right' : 'Left')));
      expectSame(
        shown(joints, once, time),
        joints.map((joint) => mirror.clone().multiply(before[opposite(joint)]).multiply(mirror)),
      );
      expectSame(shown(joints, mirrored(joints, once, time), time), before);
    },
  );

  test('a mirror pairs unnamed joints by place, whatever their axes', () => {
    fc.assert(
      fc.property(turn, turn, turn, (left, right, posing) => {
        const back = (rotation, x) =>
          new Vector3(x, 0.5, 0.2).applyQuaternion(new Quaternion(...rotation).invert()).toArray();
        const joints = [
          createJoint('a', -1),
          createJoint('b', 0, { translation: [1, 0, 0], rotation: left }),
          createJoint('c', 0, { translation: [-1, 0, 0], rotation: right }),
          createJoint('d', 2, { translation: back(right, -1) }),
          createJoint('e', 1, { translation: back(left, 1) }),
        ];
        expect(symmetryOf(joints).partners).toEqual([0, 2, 1, 4, 3]);
        const clip = keyValues(joints, createClip('Clip'), 0, [
          { joint: 1, property: 'rotation', value: posing },
        ]);
        const tip = origin(shown(joints, clip)[4]).multiply(new Vector3(-1, 1, 1));
        expect(origin(shown(joints, mirrored(joints, clip))[3]).distanceTo(tip)).toBeLessThan(1e-4);
      }),
      { numRuns: 30 },
    );
  });

  test('a figure that faces along X is mirrored across Z', () => {
    const side = (name, z) => createJoint(name, 0, { translation: [0.5, 0, z] });
    expect(symmetryOf([createJoint('Body', -1), side('leg.L', -1), side('leg.R', 1)])).toEqual({
      axis: 2,
      partners: [0, 2, 1],
    });
  });

  test('a pose pastes into another clip, whichever kind of keys each has', () => {
    const { joints, clips } = robot;
    const copied = new Map(readFigurePose(joints, clips[2], 0.9).entries());
    for (const clip of [clips[0], createClip('Empty')])
      expectSame(shown(joints, withStances(joints, clip, 0.5, copied), 0.5), shown(joints, clips[2], 0.9));
  });

  test('a pasted pose leaves another figure its own bone lengths', () => {
    const [short, long] = [1, 3].map((x) => createJoint('Arm', -1, { translation: [x, 0, 0] }));
    expect(transferJointPose({ ...short, translation: [1, 0.5, 0] }, short, long).translation).toEqual([
      3, 0.5, 0,
    ]);
  });

  test('a reset unwinds whole turns, and keys nothing that never moved', () => {
    const clip = keyed(aboutZ(0, 725), { joint: 4, property: 'translation', value: [1, 2, 3] });
    const reset = withStances(arms.joints, clip, 1, new Map(arms.joints.entries()));
    expect([anglesOf(reset, 0)[0], anglesOf(reset, 1)[0]]).toEqual([725, 0]);
    expectSame(shown(arms.joints, reset, 1), worldsOf(arms.joints, arms.joints));
    expect(reset.channels).toHaveLength(2);
  });
});

test('the poses around a time are the nearest keys of any joint, except where they are crowded', () => {
  const keyedAt = (times) =>
    times.reduce((clip, time, n) => keyValues(arms.joints, clip, time, [aboutZ(n % 2, n)]), arms.clips[0])
      .channels;
  const channels = keyedAt([0, 1, 2, 5000]);
  expect(posesAround(channels, 0)).toEqual({ before: undefined, after: 1 });
  expect(posesAround(channels, 1.5)).toEqual({ before: 1, after: 2 });
  expect(posesAround(channels, 5000)).toEqual({ before: 2, after: undefined });
  expect(ghostTimes(channels, 1)).toEqual({ before: 0, after: 2 });
  expect(ghostTimes(keyedAt(Array.from({ length: 60 }, (_, n) => n / 30)), 1)).toEqual({
    before: 0.85,
    after: 1.15,
  });
});
