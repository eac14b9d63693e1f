// Every humanoid motion of the corpus on every humanoid in it. The limbs are named here, so the measures do not rest on what is found.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { addClips, readModel } from '../../src/formats/index.ts';
import { memoize } from '../../src/rig/memoize.ts';
import { anatomyOf } from '../../src/rig/retarget/anatomy.ts';
import { degrees, placeOf, worldsOf } from './people.ts';

const corpus = process.env.RIGSTAGE_CORPUS;
const ROLES = ['UpperArm', 'LowerArm', 'Hand', 'UpperLeg', 'LowerLeg', 'Foot'];
const MIXAMO = ['LeftArm LeftForeArm LeftHand LeftUpLeg LeftLeg LeftFoot', 'Left', 'Right'];
const rigify = (prefix) => [
  ['upper_arm', 'forearm', 'hand', 'thigh', 'shin', 'foot'].map((name) => `${prefix}${name}.L`).join(' '),
  '.L',
  '.R',
];

/** The path, the left joints of `ROLES` with `-` for none, how a side is written, the facing, and the clips to play. */
const FIGURES = [
  [
    'humanoids/godette/Godette_vrm_v4.vrm',
    'upper_arm.l_Armature lowerarm.l_Armature hand.l_Armature thigh.l_Armature shin.l_Armature foot.l_Armature',
    '.l',
    '.r',
    [0, 0, -1],
  ],
  [
    'humanoids/kaykit-rogue/Rogue.glb',
    'upperarm.l lowerarm.l wrist.l upperleg.l lowerleg.l foot.l',
    '.l',
    '.r',
    [0, 0, 1],
    /^(Walking_A|Cheer|Sit_Floor_Down)$/,
  ],
  [
    'humanoids/kenney-soldier/character-soldier.glb',
    'arm-left - - leg-left - -',
    'left',
    'right',
    [0, 0, 1],
    /^walk$/,
  ],
  [
    'humanoids/quaternius-animation-library/AnimationLibrary_Godot_Standard.gltf',
    ...rigify('DEF-'),
    [0, 0, 1],
    /^(Walk_Loop|Dance_Loop|Punch_Cross|Death01)$/,
  ],
  [
    'humanoids/quaternius-male/human-male.glb',
    'upperarm_l lowerarm_l hand_l thigh_l calf_l foot_l',
    '_l',
    '_r',
    [0, 0, 1],
  ],
  ['humanoids/rigify-base-mesh/male_base_mesh.glb', ...rigify(''), [1, 0, 0]],
  ['humanoids/valid-avatar/Hispanic_F_2_Busi.glb', ...MIXAMO, [0, 0, 1]],
  [
    'gltf/RobotExpressive/RobotExpressive.glb',
    'UpperArm.L LowerArm.L - UpperLeg.L LowerLeg.L Foot.L',
    '.L',
    '.R',
    [0, 0, 1],
    /^(Walking|Wave)$/,
  ],
  ['fbx-characters/pab/arnaud.fbx', MIXAMO[0].replace('Hand', 'hand'), 'Left', 'Right', [0, 0, 1]],
  [
    'fbx-characters/pab/locomotions.fbx',
    MIXAMO[0].replace('Hand', 'hand'),
    'Left',
    'Right',
    [0, 0, 1],
    /walk/,
  ],
  [
    'bvh/cmu_jumping_jacks.bvh',
    'LeftShoulder LeftElbow LeftWrist LeftHip LeftKnee LeftAnkle',
    'Left',
    'Right',
    [0, 0, 1],
    /./,
  ],
  ['bvh/fair_dab.bvh', ...MIXAMO, [0, 0, 1], /./],
  [
    'bvh/makehuman_tpose.bvh',
    'upperarm01.L lowerarm01.L wrist.L upperleg01.L lowerleg01.L foot.L',
    '.L',
    '.R',
    [0, 0, 1],
    /./,
  ],
  ['bvh/rokoko_jesse_dance.bvh', ...MIXAMO, [0, 0, 1], /./],
].map(([path, names, left, right, forward, clips]) => ({
  path,
  names: [names.split(' '), names.split(' ').map((name) => name.replace(left, right))],
  forward,
  clips,
}));

const read = memoize(async (path) => {
  const folder = join(corpus, dirname(path));
  const names = [basename(path), ...readdirSync(folder).filter((name) => name.endsWith('.bin'))];
  return (await readModel({ files: names.map((name) => new File([readFileSync(join(folder, name))], name)) }))
    .rig;
});

/** For each frame and side, the places of `ROLES`, turned as if the figure faced +Z. */
function play({ names, forward }, rig, clip) {
  const hasChildren = new Set(rig.joints.map(({ parent }) => parent));
  const indices = names.map((side) =>
    side.map((name) => {
      const found = [...rig.joints.keys()].filter(
        (joint) => rig.joints[joint].name.toLowerCase() === name.toLowerCase(),
      );
      return found.find((joint) => hasChildren.has(joint)) ?? found[0];
    }),
  );
  const frames = Math.min(Math.round(15 * (clip?.duration ?? 0)), 60) + 1;
  const yaw = -Math.atan2(forward[0], forward[2]);
  return Array.from({ length: frames }, (_, frame) => {
    const worlds = worldsOf(rig, clip, frame / 15);
    return indices.map((side) =>
      side.map((joint) => worlds[joint] && placeOf(worlds[joint]).applyAxisAngle(new Vector3(0, 1, 0), yaw)),
    );
  });
}

const BONES = [0, 1, 3, 4];
const boneOf = (places, start) => places[start] && places[start + 1]?.clone().sub(places[start]);
const legLength = (places) => boneOf(places, 3)?.length() + boneOf(places, 4)?.length();

describe.skipIf(!corpus)('the corpus', () => {
  test.each(FIGURES)('$path has its limbs and its facing', async ({ path, names, forward }) => {
    const rig = await read(path);
    // Without a stated table, so that the roles have to be found.
    const anatomy = anatomyOf({ ...rig, joints: rig.joints.map(({ role, ...joint }) => joint) });
    const found = ['left', 'right'].map((side) =>
      ROLES.map((role) => rig.joints[anatomy.humanoid[side + role]]?.name ?? '-'),
    );
    expect(`${found}`.toLowerCase()).toBe(`${names}`.toLowerCase());
    expect(new Vector3(...anatomy.forward).distanceTo(new Vector3(...forward))).toBeLessThan(1e-6);
  });

  test.each(['gltf/Fox/glTF-Binary/Fox.glb', 'fbx-characters/quaternius-yeti/Yeti.fbx'])(
    "%s is no humanoid, and refuses one's motion",
    async (path) => {
      const [rig, motion] = [await read(path), await read('bvh/fair_dab.bvh')];
      expect(anatomyOf(rig)).toEqual({ humanoid: null, forward: [0, 0, 1] });
      expect(() => addClips(rig, motion)).toThrow(/Not matched/);
    },
  );

  test("the refusal says why where an animal's joints are named as a person's", async () => {
    const [fox, motion] = [await read('gltf/Fox/glTF-Binary/Fox.glb'), await read('bvh/fair_dab.bvh')];
    expect(() => addClips(fox, motion)).toThrow(/only one of the two stands as a humanoid/);
  });

  test.each(FIGURES.filter(({ clips }) => clips))(
    '$path plays on every character',
    async (source) => {
      const whole = await read(source.path);
      const chosen = [...whole.clips.keys()].filter((clip) => source.clips.test(whole.clips[clip].name));
      const originals = chosen.map((clip) => play(source, whole, whole.clips[clip]));
      expect(chosen.length).toBeGreaterThan(0);
      for (const target of FIGURES.filter(
        ({ path }) => !/bvh|locomotions/.test(path) && path !== source.path,
      )) {
        const own = await read(target.path);
        const { rig } = addClips(own, whole);
        const [rest] = play(target, rig);
        for (const [i, original] of originals.entries()) {
          const label = `${whole.clips[chosen[i]].name} on ${own.name}`;
          const result = play(target, rig, rig.clips[own.clips.length + chosen[i]]);
          const [angles, stretches, slides] = [[0], [0], [0]];
          for (const side of [0, 1]) {
            const [from, to] = [original, result].map((frames) => frames.map((sides) => sides[side]));
            for (const [frame, places] of to.entries()) {
              for (const bone of BONES.filter((start) => boneOf(places, start))) {
                stretches.push(
                  Math.abs(boneOf(places, bone).length() / boneOf(rest[side], bone).length() - 1),
                );
                if (boneOf(from[frame], bone))
                  angles.push(degrees(boneOf(places, bone).angleTo(boneOf(from[frame], bone))));
              }
              // Planted: the source's ankle stays within half a percent of a leg for a fifth of a second.
              const run = [1, 2, 3].map((later) => from[frame + later]?.[5]?.distanceTo(from[frame][5]));
              if (places[5] && run.every((distance) => distance < 0.005 * legLength(from[0]))) {
                const { x, z } = to[frame + 3][5].clone().sub(places[5]);
                slides.push(Math.hypot(x, z) / legLength(rest[side]));
              }
            }
          }
          expect(angles.reduce((sum, angle) => sum + angle) / angles.length, label).toBeLessThan(5);
          expect(Math.max(...stretches), label).toBeLessThan(0.01);
          expect(Math.max(...slides), label).toBeLessThan(0.02);
        }
      }
    },
    60_000,
  );
});
