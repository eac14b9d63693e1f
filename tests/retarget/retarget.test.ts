import { Quaternion, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { addClips } from '../../src/rig/retarget/add-clips.ts';
import { retarget } from '../../src/rig/retarget/retarget.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { CONVENTIONS } from './conventions.ts';
import {
  A_POSE,
  createPerson,
  degrees,
  LIMB_BONES,
  landmarksIn,
  leap,
  placeOf,
  turn,
  turnOf,
  worldsOf,
} from './people.ts';

const { Mixamo, Unreal, Daz, SMPL } = CONVENTIONS;
const UPRIGHT = turn(0, 0, 0);

/** Retargets, and gives a function from a time to each role's place and its turn from the T-pose, on the standard axes. */
function play(source, convention, options = {}, joints = {}) {
  const { rig, roles } = createPerson(convention, options);
  const { rig: moving, warnings } = addClips(rig, source, { joints });
  checkRig(moving);
  const back = (options.world ?? UPRIGHT).clone().invert();
  const tPose = worldsOf(createPerson(convention, { ...options, rest: {} }).rig);
  const at = (time) => {
    const worlds = worldsOf(moving, moving.clips[0], time);
    const read = (joint) => ({
      place: placeOf(worlds[joint])
        .applyQuaternion(back)
        .divideScalar(options.unit ?? 1),
      turn: back
        .clone()
        .multiply(turnOf(worlds[joint]))
        .multiply(turnOf(tPose[joint]).invert())
        .multiply(back.clone().invert()),
    });
    return {
      ...Object.fromEntries(Object.entries(roles).map(([role, joint]) => [role, read(joint)])),
      named: (name) => read(rig.joints.findIndex((one) => one.name === name)),
    };
  };
  return { at, warnings, clip: moving.clips[0] };
}

const boneOf = (pose, [start, end]) => pose[end].place.clone().sub(pose[start].place);

function expectPose(pose, truth, most = 0.5, roles = ['hips', 'head', 'leftHand', 'rightHand', 'leftFoot']) {
  for (const bone of LIMB_BONES)
    expect(degrees(boneOf(pose, bone).angleTo(boneOf(truth, bone))), `${bone}`).toBeLessThan(most);
  for (const role of roles)
    expect(degrees(pose[role].turn.angleTo(truth[role].turn)), role).toBeLessThan(most);
}

describe.each(Object.entries(CONVENTIONS))('from %s, in an A-pose, with Z up', (_, from) => {
  const source = createPerson(from, {
    rest: A_POSE,
    seed: 1,
    unit: 100,
    world: turn(90, 0, 0),
    motion: leap,
  }).rig;
  const lengths = { LowerArm: 0.8, Hand: 0.9, LowerLeg: 0.6, Foot: 0.6 };
  const travel = new Vector3(...leap(1).travel).multiplyScalar(0.6);

  test.each(Object.entries(CONVENTIONS))('to %s, with short legs, facing -Z', (_, to) => {
    const { at, warnings } = play(source, to, { seed: 3, lengths, world: turn(0, 180, 0) });
    const [start, end] = [at(0), at(1)];
    expectPose(start, landmarksIn({}));
    expectPose(end, landmarksIn(leap(1)), 1.5);
    const atRest = landmarksIn({}, lengths);
    for (const bone of LIMB_BONES)
      expect(boneOf(end, bone).length()).toBeCloseTo(boneOf(atRest, bone).length(), 4);
    expect(start.leftFoot.place.distanceTo(atRest.leftFoot.place)).toBeLessThan(0.005);
    expect(end.hips.place.sub(start.hips.place).distanceTo(travel)).toBeLessThan(0.02);
    expect(warnings).toEqual([]);
  });
});

test('fingers close alike, and a forearm twist joint takes its share of the roll', () => {
  const { at } = play(createPerson(Mixamo, { motion: leap }).rig, Unreal, { rest: A_POSE, seed: 1 });
  const [pose, truth] = [at(1), landmarksIn(leap(1))];
  expectPose(pose, truth, 0.5, [
    'leftIndexProximal',
    'leftIndexDistal',
    'leftMiddleProximal',
    'leftThumbProximal',
  ]);
  const halfRolled = truth.leftLowerArm.turn.clone().multiply(turn(25, 0, 0));
  expect(degrees(pose.named('lowerarm_twist_01_l').turn.angleTo(halfRolled))).toBeLessThan(0.5);
});

test('hands that rest with their palms forward are turned palm down', () => {
  const rest = { ...A_POSE, leftLowerArm: [-90, 0, 0], rightLowerArm: [-90, 0, 0] };
  expectPose(play(createPerson(Mixamo, { motion: leap, rest }).rig, Unreal).at(1), landmarksIn(leap(1)));
});

test('a file that was saved in the middle of a move gives its limbs', () => {
  const source = createPerson(Mixamo, { rest: leap(0.4), motion: leap }).rig;
  expectPose(play(source, Unreal, { seed: 1 }).at(1), landmarksIn(leap(1)), 1.5, ['leftHand']);
});

test('the place where a file was saved in the middle of a move does not shift its clips', () => {
  const source = createPerson(Mixamo, { rest: leap(0.6), motion: leap, seed: 1 }).rig;
  const { hips } = play(source, Mixamo, { seed: 1, lengths: { LowerArm: 1.2 } }).at(1);
  const { x, z } = hips.place.sub(landmarksIn(leap(1)).hips.place);
  expect(Math.hypot(x, z)).toBeLessThan(0.02);
});

test.each([
  ['as it leaps', leap(0.6)],
  [
    'in a crouch',
    {
      hips: [45, 0, 0],
      leftUpperLeg: [-100, 0, 0],
      rightUpperLeg: [-100, 0, 0],
      leftLowerLeg: [70, 0, 0],
      rightLowerLeg: [70, 0, 0],
    },
  ],
])("a file that was saved %s takes the model's pose to go by, if their axes are the same", (_, rest) => {
  const source = createPerson(Mixamo, { rest, motion: leap, seed: 1 }).rig;
  expectPose(
    play(source, Mixamo, { seed: 1, lengths: { LowerArm: 1.2, Foot: 0.9 } }).at(1),
    landmarksIn(leap(1)),
    1.5,
  );
});

test('a zero pose that lays every bone along X is set aside for the clip', () => {
  const { rig } = createPerson(SMPL, { motion: (time) => leap(time / 4) });
  // With these rest rotations the legs point along +X and -X, and the clip's own keys undo them.
  const zero = createPerson(SMPL, {
    rest: { spine: [0, 0, -90], leftUpperLeg: [0, 0, 90], rightUpperLeg: [0, 0, -90] },
  }).rig;
  expectPose(play({ ...zero, clips: rig.clips }, Unreal).at(1), landmarksIn(leap(0.25)), 3, ['hips', 'head']);
});

test('a bust with other names takes the motion of its arms and head', () => {
  const bust = { ...Unreal, lines: Unreal.lines.filter((line) => !/thigh|ik_/.test(line)) };
  const [pose, truth] = [
    play(createPerson(Mixamo, { motion: leap }).rig, bust, { rest: A_POSE, seed: 1 }).at(1),
    landmarksIn(leap(1)),
  ];
  for (const bone of LIMB_BONES.filter(([start]) => start.includes('Arm')))
    expect(degrees(boneOf(pose, bone).angleTo(boneOf(truth, bone)))).toBeLessThan(1);
});

test('a skeleton that stands on Y at rest may perform with Z up', () => {
  const { clips } = createPerson(SMPL, { world: turn(90, 0, 0), motion: (time) => leap(time ** 3) }).rig;
  expectPose(play({ ...createPerson(SMPL).rig, clips }, Daz).at(1), landmarksIn(leap(1)), 1.5);
});

test('a figure that only lies on the floor is not stood up', () => {
  const prone = () => ({ travel: [0, -0.85, 0.9], hips: [88, 0, 0] });
  const { hips, head } = play(createPerson(SMPL, { motion: prone }).rig, Daz).at(1);
  expect(head.place.y).toBeLessThan(0.25);
  expect(hips.place.y).toBeCloseTo(0.15, 1);
});

test('a target that is mirrored by its scale moves its own left arm', () => {
  const { rig, roles } = createPerson(Unreal, { seed: 1 });
  const joints = [
    ...rig.joints.map((joint) => (joint.parent < 0 ? { ...joint, parent: rig.joints.length } : joint)),
    createJoint('Mirror', -1, { scale: [-2, 2, 2] }),
  ];
  const { rig: moving } = addClips({ ...rig, joints }, createPerson(Mixamo, { motion: leap }).rig);
  const worlds = worldsOf(moving, moving.clips[0], 1);
  const mirrored = (role) => role.replace(/left|right/, (side) => (side === 'left' ? 'right' : 'left'));
  const pose = Object.fromEntries(
    Object.entries(roles).map(([role, joint]) => [mirrored(role), { place: placeOf(worlds[joint]) }]),
  );
  expectPose(pose, landmarksIn(leap(1)), 1.5, []);
});

describe('feet', () => {
  /** Squats and turns the hips, while arithmetic keeps both ankles where they are. */
  const squat = (time) => {
    const bend = 0.9 * Math.sin(Math.PI * time) ** 2;
    const thigh = Math.asin((0.42 / 0.44) * Math.sin(bend));
    const drop = 0.86 - 0.44 * Math.cos(thigh) - 0.42 * Math.cos(bend);
    const leg = (side) => ({
      [`${side}UpperLeg`]: [-degrees(thigh), 0, 0],
      [`${side}LowerLeg`]: [degrees(thigh + bend), 0, 0],
      [`${side}Foot`]: [-degrees(bend), 0, 0],
    });
    return { travel: [0, -drop, 0], ...leg('left'), ...leg('right') };
  };
  const source = createPerson(Mixamo, { motion: squat }).rig;
  const lengths = { LowerLeg: 0.8, Foot: 0.45, UpperLeg: 1.6 };
  const times = Array.from({ length: 41 }, (_, i) => i / 40);

  test('stay planted on legs of other proportions, where copied angles would slide', () => {
    const copied = [0, 0.5].map(
      (time) => landmarksIn({ ...squat(time), travel: [0, 0, 0] }, lengths).leftFoot.place.z,
    );
    expect(Math.abs(copied[1] - copied[0])).toBeGreaterThan(0.1);
    const { at } = play(source, Unreal, { lengths, seed: 1 });
    for (const time of times) {
      for (const foot of ['leftFoot', 'rightFoot']) {
        expect(at(time)[foot].place.distanceTo(at(0)[foot].place)).toBeLessThan(0.002);
        expect(at(time)[foot].place.y).toBeCloseTo(0.09, 2);
      }
    }
    expect(at(0).hips.place.y - at(0.5).hips.place.y).toBeGreaterThan(0.15);
  });

  test('a clip that loops still does', () => {
    const walk = (time) => {
      const swing = Math.sin(2 * Math.PI * time + 1);
      return {
        hips: [0, 12 * swing, 0],
        leftUpperLeg: [30 * swing - 10, 0, 0],
        rightUpperLeg: [-30 * swing - 10, 0, 0],
        leftLowerLeg: [20 + 15 * swing, 0, 0],
        rightLowerLeg: [20, 0, 0],
      };
    };
    const { at } = play(createPerson(Mixamo, { motion: walk }).rig, Unreal, { lengths });
    for (const role of ['hips', 'leftFoot', 'rightLowerLeg'])
      expect(at(1)[role].place.distanceTo(at(0)[role].place)).toBeLessThan(1e-3);
  });

  test('a take that began far out on a stage with a raised floor begins on the spot', () => {
    const far = (time) => ({ ...squat(time), travel: [3, 0.04 + squat(time).travel[1], -2] });
    const { place } = play(createPerson(Mixamo, { motion: far }).rig, Unreal).at(0).leftFoot;
    expect(place.distanceTo(new Vector3(0.09, 0.09, 0))).toBeLessThan(0.002);
  });
});

test('limbs with no elbows or knees point to where the hands and feet are', () => {
  const stiff = {
    sides: ['left', 'right'],
    lines: [
      'root=hips torso=spine head=head',
      'torso arm-%=UpperArm hand-%=Hand',
      'root leg-%=UpperLeg foot-%=Foot',
    ],
  };
  const [pose, truth] = [play(createPerson(Mixamo, { motion: leap }).rig, stiff).at(1), landmarksIn(leap(1))];
  for (const bone of [
    ['leftUpperArm', 'leftHand'],
    ['rightUpperLeg', 'rightFoot'],
  ])
    expect(degrees(boneOf(pose, bone).angleTo(boneOf(truth, bone)))).toBeLessThan(1.5);
  const back = play(
    createPerson(stiff, { motion: (time) => ({ leftUpperArm: [0, 0, 70 * time] }) }).rig,
    Mixamo,
  ).at(1);
  expectPose(back, landmarksIn({ leftUpperArm: [0, 0, 70] }));
});

describe('on the same skeleton', () => {
  const source = createPerson(Mixamo, { motion: leap, seed: 1 }).rig;

  test.each([
    ['under other prefixes', createPerson({ ...Mixamo, prefix: 'mixamorig7' }, { seed: 1 }), source],
    [
      'from a file saved in another pose',
      createPerson(Mixamo, { seed: 1 }),
      createPerson(Mixamo, { motion: leap, seed: 1, rest: leap(0.3) }).rig,
    ],
    [
      'from one saved in a symmetrical pose',
      createPerson(Mixamo, { seed: 1 }),
      createPerson(Mixamo, { motion: leap, seed: 1, rest: A_POSE }).rig,
    ],
    ['under other names', createPerson(Mixamo, { seed: 1, isNameless: true }), source],
  ])('the tracks come through unchanged %s', (_, { rig }, motion) => {
    expect(retarget(motion, rig)).toMatchObject({ clips: motion.clips, method: 'copied', warnings: [] });
  });
});

describe('joints', () => {
  const source = createPerson(SMPL, { motion: leap }).rig;

  test('gives a role to another joint', () => {
    const { at } = play(source, Unreal, {}, { head: 'neck_02' });
    expect(
      degrees(
        at(1)
          .named('neck_02')
          .turn.angleTo(landmarksIn(leap(1)).head.turn),
      ),
    ).toBeLessThan(0.5);
  });

  test('can swap the arms', () => {
    const names = [
      ['shoulder', 'upperarm'],
      ['elbow', 'lowerarm'],
      ['wrist', 'hand'],
    ];
    const joints = Object.fromEntries(
      names.flatMap(([from, to]) => [
        [`left_${from}`, `${to}_r`],
        [`right_${from}`, `${to}_l`],
      ]),
    );
    const bone = boneOf(play(source, Unreal, {}, joints).at(1), ['rightLowerArm', 'rightHand']);
    expect(degrees(bone.angleTo(boneOf(landmarksIn(leap(1)), ['leftLowerArm', 'leftHand'])))).toBeLessThan(
      0.5,
    );
  });

  test('leaves a leg out with null', () => {
    const { hips, leftLowerLeg } = play(source, Unreal, {}, { left_hip: null, left_knee: null }).at(1);
    expect(degrees(leftLowerLeg.turn.angleTo(hips.turn))).toBeLessThan(0.1);
  });

  test('leaves a joint out with null', () => {
    const { leftLowerArm, leftHand } = play(source, Unreal, {}, { left_wrist: null }).at(1);
    expect(degrees(leftHand.turn.angleTo(leftLowerArm.turn))).toBeLessThan(0.1);
  });

  test('points out a humanoid that was not found', () => {
    const convention = CONVENTIONS['Rigify, deforming bones only'];
    const { rig, roles } = createPerson(convention, { isNameless: true });
    const own = createPerson(SMPL).roles;
    const joints = Object.fromEntries(
      Object.entries(own).map(([role, joint]) => [source.joints[joint].name, rig.joints[roles[role]].name]),
    );
    expectPose(play(source, convention, { isNameless: true }, joints).at(1), landmarksIn(leap(1)), 1.5);
  });

  test('refuses names that are not there, and values of the wrong kind', () => {
    expect(() => play(source, Unreal, {}, { head: 'skull' })).toThrow(
      /"skull", but person has no such joint/,
    );
    expect(() => play(source, Unreal, {}, { skull: 'head' })).toThrow(/"skull"/);
    expect(play(source, Unreal, {}, { skull: 'head', head: 'head' }).warnings).toEqual([
      expect.stringMatching(/lacks: "skull"/),
    ]);
    expect(() => play(source, Unreal, {}, { head: 3 })).toThrow(/joints\["head"\] must be/);
    expect(() => play(source, Unreal, {}, new Map())).toThrow(/plain object/);
  });
});

describe('skeletons that are no humanoids', () => {
  const crouch = {
    hips: [90, 0, 0],
    leftUpperLeg: [-90, 0, 0],
    rightUpperLeg: [-90, 0, 0],
    leftUpperArm: [0, -90, 0],
    rightUpperArm: [0, 90, 0],
  };
  const trot = (time) => ({
    ...crouch,
    travel: [0, 0, time],
    leftUpperLeg: [-90 - 40 * time, 0, 0],
    rightLowerArm: [0, 50 * time, 0],
    head: [-30 * time, 0, 0],
  });
  const source = createPerson(SMPL, {
    rest: crouch,
    motion: trot,
    unit: 100,
    world: turn(90, 0, 0),
    seed: 1,
  }).rig;
  const splayed = { ...crouch, leftUpperArm: [0, -65, 0], rightUpperArm: [0, 65, 0] };

  test.each([
    ['name', false],
    ['structure', true],
  ])('are matched by %s, across axes, units, up axis and rest pose', (_, isNameless) => {
    const { at } = play(source, SMPL, { rest: splayed, seed: 2, lengths: { LowerLeg: 0.7 }, isNameless });
    expectPose(at(1), landmarksIn(trot(1)), 0.5, ['hips', 'head']);
    expect(at(1).hips.place.z - at(0).hips.place.z).toBeCloseTo(1, 3);
    expect(boneOf(at(1), ['leftUpperLeg', 'leftLowerLeg']).length()).toBeCloseTo(0.7 * 0.44, 4);
  });

  test("do not take a person's motion, and the refusal says what matched", () => {
    expect(() => play(createPerson(Mixamo, { motion: leap }).rig, Daz, { rest: crouch })).toThrow(
      /another kind of skeleton.* matched: "mixamorig:Hips".* Not matched: "mixamorig:LeftHandIndex1"/,
    );
  });
});

test('a tail that both humanoids have goes by its name, and one that the model lacks is warned of', () => {
  const tailed = (convention, hips) => ({
    ...convention,
    prefix: '',
    lines: [...convention.lines, `${hips} Tail@floor`],
  });
  const { rig, roles } = createPerson(tailed(Mixamo, 'Hips'), { motion: () => ({}) });
  const values = Float32Array.of(0, 0, 0, 1, ...turn(0, 40, 0).toArray());
  const wag = {
    joint: rig.joints.length - 1,
    property: 'rotation',
    interpolation: 'linear',
    times: Float32Array.of(0, 1),
    values,
  };
  const source = {
    ...rig,
    clips: [{ name: 'Wag', duration: 1, tracks: [wag, { ...wag, joint: roles.head }] }],
  };
  expect(
    degrees(
      play(source, tailed(Unreal, 'pelvis'), { seed: 1 })
        .at(1)
        .named('Tail')
        .turn.angleTo(turn(0, 40, 0)),
    ),
  ).toBeLessThan(0.1);
  expect(play(source, Unreal).warnings).toEqual([expect.stringMatching(/lacks: "Tail"/)]);
});

test('spins, steps and cubic keys are followed between their keys', () => {
  const { rig, roles } = createPerson(Mixamo);
  const times = Float32Array.of(0, 1);
  const spin = {
    joint: roles.leftUpperArm,
    property: 'angle',
    axis: [0, 0, 1],
    interpolation: 'cubic',
    times,
    values: Float32Array.of(0, 0, 0, 0, 720, 0),
  };
  const nod = {
    joint: roles.head,
    property: 'angle',
    axis: [1, 0, 0],
    interpolation: 'step',
    times: Float32Array.of(0, 0.5),
    values: Float32Array.of(0, 30),
  };
  const { at } = play({ ...rig, clips: [{ name: '', duration: 1, tracks: [spin, nod] }] }, Unreal, {
    seed: 1,
  });
  for (const time of [0.13, 0.49, 0.5, 0.77]) {
    const truth = landmarksIn({
      leftUpperArm: [0, 0, 720 * time ** 2 * (3 - 2 * time)],
      head: [time < 0.5 ? 0 : 30, 0, 0],
    });
    expectPose(at(time), truth, 1);
  }
  expect(at(0.2).head.turn.angleTo(new Quaternion())).toBeLessThan(1e-3);
});
