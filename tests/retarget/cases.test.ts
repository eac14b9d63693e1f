import { readdirSync, readFileSync } from 'node:fs';
import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { createDancer } from '../../src/figures/index.ts';
import { readModel, writeGlb } from '../../src/formats/index.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { matchNames } from '../../src/rig/retarget/match/match-names.ts';
import { retarget } from '../../src/rig/retarget/retarget.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose } from '../../src/rig/sample/sample-pose.ts';
import { placeOf, worldsOf } from './people.ts';

function filesOf(name) {
  const folder = new URL(`cases/${name}/`, import.meta.url);
  return readdirSync(folder)
    .sort()
    .map((file) => new File([readFileSync(new URL(file, folder))], file));
}

const NAMES = ['Hips', 'Head', 'LeftHand', 'RightLeg', 'RightFoot'];
const REACH = [
  [0, 1, 0.5],
  [0, 1.6, 0.5],
  [0.2, 2, 0.5],
  [-0.1, 0.95, 0.95],
  [-0.1, 0.55, 0.95],
];

test.each([
  ['armature-transform', NAMES, REACH],
  ['bone-roll', NAMES, REACH],
  ['sketchfab-suffix', NAMES, REACH],
  ['bvh-fixed-root', NAMES, REACH],
  ['vrm-humanoid', ['n03', 'n12', 'n02', 'n08', 'n15'], REACH],
  [
    'other-height',
    NAMES.toSpliced(3, 1),
    [
      [0, 0.6, 0.3],
      [0, 1, 0.3],
      [0.12, 1.23, 0.3],
      [-0.06, 0.33, 0.57],
    ],
  ],
])('%s reaches as it should, given together or onto the character', async (name, joints, places) => {
  const [character, motion] = filesOf(name);
  const { rig: onto } = await readModel({ files: [character] });
  for (const { rig, warnings } of [
    await readModel({ files: [motion, character] }),
    await readModel({ files: [motion] }, { onto }),
  ]) {
    const worlds = worldsOf(rig, rig.clips[0], 1);
    for (const [i, joint] of joints.entries()) {
      const index = rig.joints.findIndex((one) => new RegExp(`(^|:)${joint}(_\\d+)?$`).test(one.name));
      expect(placeOf(worlds[index]).distanceTo(new Vector3(...places[i])), joint).toBeLessThan(0.01);
    }
    expect(warnings.filter((warning) => !warning.includes('VRM'))).toEqual([]);
  }
});

test('a character takes the clips of another that is given with it, in either order', async () => {
  const [character] = filesOf('bone-roll');
  const dancer = new File([(await writeGlb(createDancer())).bytes], 'dancer.glb');
  for (const files of [
    [character, dancer],
    [dancer, character],
  ]) {
    const { rig, warnings } = await readModel({ files });
    expect([rig.name, ...rig.clips.map(({ name }) => name)]).toEqual([
      'character.glb',
      'Idle',
      'Walk',
      'Dance',
    ]);
    expect(warnings[0]).toMatch(/Only clips are taken from dancer\.glb/);
  }
});

test('morph targets go by name', async () => {
  const [character, motion] = filesOf('morph-order');
  const { rig } = await readModel(
    { files: [motion] },
    { onto: (await readModel({ files: [character] })).rig },
  );
  const face = rig.joints.findIndex(({ name }) => name === 'Face');
  expect([...samplePose(rig, [{ clip: rig.clips[0], time: 1, weight: 1 }])[face].weights]).toEqual([
    0.25, 0, 1,
  ]);
});

test("a mesh takes its targets from any of the motion's meshes, and keeps the rest", () => {
  const faces = (meshes, tracks = []) => ({
    name: 'faces',
    joints: Object.entries(meshes).map(([name, targets]) =>
      createJoint(name, -1, { weights: targets.map(() => 0.5) }),
    ),
    parts: Object.values(meshes).map((targets, joint) => ({
      joint,
      material: createMaterial(),
      mesh: { positions: new Float32Array(9), targets: targets.map((name) => ({ name })) },
    })),
    clips: [{ name: 'Talk', duration: 2, tracks }],
  });
  const keys = (joint, times, values) => ({
    joint,
    property: 'weights',
    interpolation: 'linear',
    times: Float32Array.from(times),
    values: Float32Array.from(values),
  });
  const source = faces({ Lids: ['blendShape1.Blink'], Mouth: ['jaw_open', 'smile'], Tail: ['puff'] }, [
    keys(0, [0, 1], [0, 1]),
    keys(1, [0, 2], [0, 0, 1, 0]),
    keys(2, [0], [1]),
  ]);
  const target = faces({ Head: ['frown', 'jawOpen', 'blink'] });
  const { clips, warnings } = retarget(source, target);
  expect([...samplePose(target, [{ clip: clips[0], time: 0.5, weight: 1 }])[0].weights]).toEqual([
    0.5, 0.25, 0.5,
  ]);
  expect([...samplePose(target, [{ clip: clips[0], time: 1.5, weight: 1 }])[0].weights]).toEqual([
    0.5, 0.75, 1,
  ]);
  expect(warnings).toEqual([expect.stringMatching(/morphs are left out.*"Tail"/)]);
});

test.each([
  ['repeated names in order', ['a', 'b', 'b'], ['b', 'a', 'b'], [1, 0, 2]],
  [
    'exact names first',
    ['mixamorig:Hips', 'hips', 'mixamorigLeftArm', 'Tail'],
    ['hips', 'Hips', 'left_arm'],
    [1, 0, 2, undefined],
  ],
  ['a number after every name', ['Spine', 'Spine1', 'Neck'], ['Neck_03', 'Spine1_02', 'Spine_01'], [2, 1, 0]],
  ['sides written otherwise', ['fin.L', 'fin.R'], ['RightFin', 'LeftFin'], [1, 0]],
])('names are matched with %s', (_, source, target, expected) => {
  const matches = matchNames(...[source, target].map((names) => names.map((name) => createJoint(name, -1))));
  expect(source.map((_, joint) => matches.get(joint))).toEqual(expected);
});
