import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { createDancer, createRobot } from '../../src/figures/index.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { anatomyOf } from '../../src/rig/retarget/anatomy.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { createBox } from '../../src/rig/shapes.ts';
import { CONVENTIONS } from './conventions.ts';
import { A_POSE, createPerson, leap, turn } from './people.ts';

const pick = (roles, pattern) =>
  Object.fromEntries(Object.entries(roles ?? {}).filter(([role]) => pattern.test(role)));
const expectForward = (rig, forward) =>
  expect(new Vector3(...anatomyOf(rig).forward).distanceTo(new Vector3(...forward))).toBeLessThan(1e-4);

describe.each(Object.entries(CONVENTIONS))('%s', (_, convention) => {
  test.each([
    ['in a T-pose', {}, [0, 0, 1]],
    [
      'in an A-pose, in centimetres, with other axes',
      { rest: A_POSE, seed: 1, unit: 100, world: turn(0, 90, 0) },
      [1, 0, 0],
    ],
    ['turned to no axis', { world: turn(0, 150, 0) }, [0.5, 0, -Math.sqrt(0.75)]],
    ['on its back', { world: turn(90, 0, 0) }, [0, 0, 1]],
  ])('is found %s', (_, options, forward) => {
    const { rig, roles } = createPerson(convention, options);
    expect(anatomyOf(rig).humanoid).toMatchObject(roles);
    expectForward(rig, forward);
  });

  test.skipIf(convention.needsNames)('has its limbs found without names, facing -Z', () => {
    const { rig, roles } = createPerson(convention, {
      isNameless: true,
      rest: A_POSE,
      seed: 2,
      world: turn(0, 180, 0),
    });
    const limbs = /Arm|Hand|Leg|Foot|Proximal/;
    expect(anatomyOf(rig).humanoid).toMatchObject(pick(roles, limbs));
    expectForward(rig, [0, 0, -1]);
  });
});

test('a table of roles is believed, whatever the names say', () => {
  const { rig, roles } = createPerson(CONVENTIONS.Unreal);
  const stated = { ...roles, chest: roles.chest - 1 };
  const roleOf = (joint) => Object.keys(stated).find((role) => stated[role] === joint);
  expect(
    anatomyOf({ ...rig, joints: rig.joints.map((joint, i) => ({ ...joint, role: roleOf(i) })) }).humanoid,
  ).toEqual(stated);
});

test('long chains of clothes and weapons do not pass for limbs', () => {
  const { rig, roles } = createPerson(CONVENTIONS.Mixamo);
  const joints = [...rig.joints];
  for (const [i, parent] of [
    ...Array(10).fill(roles.hips),
    roles.leftUpperLeg,
    roles.rightLowerArm,
  ].entries()) {
    for (const link of [0, 1, 2, 3])
      joints.push(
        createJoint(`Tela${i}_${link}_${'LR'[i % 2]}`, link === 0 ? parent : joints.length - 1, {
          translation: [0.05 * (-1) ** i, -0.4, 0],
        }),
      );
  }
  expect(anatomyOf({ ...rig, joints }).humanoid).toMatchObject(roles);
});

test('toes settle the sides of a figure whose names are mirrored', () => {
  const { rig, roles } = createPerson({ ...CONVENTIONS.Mixamo, sides: ['Right', 'Left'] });
  expect(anatomyOf(rig).humanoid).toEqual(roles);
});

test('a file that was saved in the middle of a move still has its roles', () => {
  const { rig, roles } = createPerson(CONVENTIONS.Mixamo, { rest: leap(0.5), motion: leap });
  expect(anatomyOf(rig).humanoid).toEqual(roles);
});

test.each([createRobot, createDancer])('%o is a humanoid that faces +Z', (create) => {
  const rig = create();
  const { humanoid, forward } = anatomyOf(rig);
  const names = ['hips', 'head', 'leftLowerArm', 'rightUpperLeg', 'rightFoot'].map(
    (role) => rig.joints[humanoid[role]].name,
  );
  expect(names).toEqual(['Hips', 'Head', 'LeftForearm', 'RightThigh', 'RightFoot']);
  expect(forward).toEqual([0, 0, 1]);
});

test('a figure of rigid parts, with its chest for a root and its forearms called hands, is one', () => {
  const [joints, parts, pivots] = [[], [], {}];
  const add = (name, parent, pivot, middle, [width, height, depth]) => {
    const from = pivots[parent] ?? [0, 0, 0];
    pivots[name] = pivot;
    const { positions, indices } = createBox({ width, height, depth });
    const mesh = { indices, positions: positions.map((value, i) => value + middle[i % 3] - pivot[i % 3]) };
    parts.push({ joint: joints.length, mesh, material: createMaterial() });
    const translation = pivot.map((value, i) => value - from[i]);
    joints.push(createJoint(name, Object.keys(pivots).indexOf(parent), { translation }));
  };
  add('body', '', [0, 0, 0], [0, 18, 0], [5, 6, 3]);
  add('bot', 'body', [0, 15, 0], [0, 13.7, 0], [4, 2.6, 3]);
  add('head', 'body', [0, 21, 0], [0, 22.5, 0], [3, 3, 3]);
  for (const [n, x] of [
    [1, -1],
    [2, 1],
  ]) {
    add(`arm${n}`, 'body', [3.4 * x, 20, 0], [4 * x, 18.3, 0], [2, 3.6, 2]);
    add(`hand${n}`, `arm${n}`, [4.3 * x, 16.5, 0], [4.3 * x, 14, 0], [1.6, 5, 1.6]);
    add(`leg${n}`, 'bot', [1.6 * x, 12.5, 0], [1.6 * x, 10, 0], [2, 5, 2]);
    add(`knee${n}`, `leg${n}`, [1.6 * x, 7.5, 0], [1.6 * x, 4.6, 0], [2, 5.8, 2]);
    add(`foot${n}`, `knee${n}`, [1.6 * x, 1.8, 0], [1.6 * x, 0.9, -1], [2, 1.8, 4]);
  }
  const rig = { name: 'Mecha', joints, parts, clips: [] };
  const names = Object.fromEntries(
    Object.entries(anatomyOf(rig).humanoid).map(([role, joint]) => [role, joints[joint].name]),
  );
  // Its feet point along -Z, so its left is at -X.
  expect(pick(names, /^(?!right)/)).toEqual({
    hips: 'bot',
    spine: 'body',
    head: 'head',
    leftUpperArm: 'arm1',
    leftLowerArm: 'hand1',
    leftUpperLeg: 'leg1',
    leftLowerLeg: 'knee1',
    leftFoot: 'foot1',
  });
  expectForward(rig, [0, 0, -1]);
});

test.each([false, true])(
  'an animal on four legs is none, and faces as its sides say (nameless: %s)',
  (isNameless) => {
    const rest = {
      hips: [90, 0, 0],
      leftUpperLeg: [-90, 0, 0],
      rightUpperLeg: [-90, 0, 0],
      leftUpperArm: [0, -90, 0],
      rightUpperArm: [0, 90, 0],
    };
    const { rig } = createPerson(CONVENTIONS.SMPL, { rest, world: turn(0, -90, 0), isNameless });
    expect(anatomyOf(rig).humanoid).toBeNull();
    expectForward(rig, isNameless ? [0, 0, 1] : [-1, 0, 0]);
  },
);

test('a rig with no joints, and a chain or a fan of 16,384, are none', () => {
  for (const [length, parentOf] of [[0], [16_384, (i) => i - 1], [16_384, (i) => Math.min(i - 1, 0)]]) {
    const joints = Array.from({ length }, (_, i) =>
      createJoint(`Foot.${'LR'[i % 2]}`, parentOf(i), { translation: [1, i % 3, 0] }),
    );
    expect(anatomyOf({ name: '', joints, parts: [], clips: [] })).toEqual({
      humanoid: null,
      forward: expect.any(Array),
    });
  }
});
