import { createMaterial, type Part, type Rig } from 'rigstage';
import { createClips } from './clips.ts';
import { cloth, join, loft, place, polygon, rgb, type Shape, toSmoothMesh } from './shapes.ts';
import { ANKLE, BONE, JOINTS, jointIndex, SIDES } from './skeleton.ts';

const COLORS = {
  Tunic: 0xd8483a,
  Skin: 0xeab68e,
  Hair: 0x5a3520,
  Linen: 0xf1e6cf,
  Leather: 0x5b3b28,
  Straw: 0xe9c46a,
  Eyes: 0x20161a,
};

type Piece = readonly [name: string, joint: string, material: keyof typeof COLORS, shape: Shape];

const eye = polygon([-0.017, 0, 0], [0.017, 0, 0], [0.017, 0.055, 0], [-0.017, 0.055, 0]);

// biome-ignore format: a row for each piece
const BODY: Piece[] = [
  ['Body', 'Hips', 'Tunic', loft(6, [-0.15, 0.225, 0.19], [0.12, 0.16, 0.125])],
  ['Body', 'Spine', 'Leather', loft(6, [-0.03, 0.178, 0.143], [0.04, 0.172, 0.137])],
  ['Body', 'Spine', 'Tunic', loft(6, [0, 0.16, 0.125], [0.34, 0.19, 0.135], [0.45, 0.06])],
  ['Body', 'Head', 'Skin', loft(7, [-0.02, 0.04], [0.05, 0.135], [0.17, 0.17], [0.3, 0.135])],
  ['Body', 'Head', 'Hair', place(loft(7, [-0.02, 0.185, 0.195], [0.12, 0.185, 0.19], [0.2, 0.11], [0.225, 0]), [0, 0.175, 0], 0, -40)],
  ['Body', 'Head', 'Eyes', join(...SIDES.map(([, out]) => place(eye, [0.062 * out, 0.14, 0.173])))],
  ...SIDES.flatMap(([side]): Piece[] => [
    ['Body', `${side}Arm`, 'Tunic', loft(4, [-0.26, 0.052], [0, 0.062], [0.06, 0])],
    ['Body', `${side}Forearm`, 'Skin', loft(4, [-0.28, 0], [-0.21, 0.047], [0.03, 0.036])],
    ['Body', `${side}Thigh`, 'Linen', loft(4, [-BONE - 0.03, 0.055], [0, 0.07])],
    ['Body', `${side}Shin`, 'Leather', loft(4, [-BONE - 0.02, 0.042], [0, 0.058], [0.04, 0])],
    ['Body', `${side}Foot`, 'Leather', loft(4, [-ANKLE, 0], [-ANKLE, 0.055, 0.115, 0.05], [0.01, 0.045, 0.075, 0.025], [0.02, 0])],
  ]),
];

/** What a member may wear or carry. Pieces of one name are shown and hidden together. */
// biome-ignore format: a row for each piece
const EXTRAS: Piece[] = [
  ['Hat', 'Head', 'Straw', place(loft(8, [0.01, 0], [0, 0.33], [0.045, 0.2], [0.16, 0.15], [0.18, 0]), [0, 0.285, -0.04], 0, -12)],
  ['Cap', 'Head', 'Tunic', place(loft(7, [0, 0.2, 0.225], [0.14, 0.16, 0.175], [0.38, 0, 0, -0.08]), [0, 0.255, -0.025], 0, -22)],
  ...SIDES.map(([side]): Piece => ['Skirt', `${side}Thigh`, 'Tunic', loft(6, [-0.45, 0.2, 0.25], [-0.03, 0.1, 0.14])]),
  ['Skirt', 'Head', 'Hair', place(loft(5, [-0.26, 0], [-0.05, 0.085], [0.08, 0.04]), [0, 0.22, -0.23], 0, 15)],
  ['Basket', 'Spine', 'Straw', place(loft(6, [0, 0], [0, 0.11, 0.08], [0.36, 0.18, 0.12], [0.32, 0]), [0, 0, -0.25])],
  ['Drum', 'Spine', 'Straw', place(loft(7, [0, 0.15], [0.2, 0.16]), [0, -0.08, 0.28], 0, 20)],
  ['Drum', 'Spine', 'Linen', place(loft(7, [0.2, 0.16], [0.2, 0]), [0, -0.08, 0.28], 0, 20)],
  ['Flag', 'Spine', 'Leather', place(loft(3, [0, 0.012], [1.6, 0.01]), [0, 0, -0.2])],
  ['Flag', 'Spine', 'Tunic', place(cloth([0, 1.12, 0], [0.7, 1.3, 0], [0, 1.58, 0]), [0, 0, -0.2], 60)],
];

/** A figure 1.65 m tall, with the clips Idle, Walk, Run, Wave and Cheer. */
export function createVillager(): Rig {
  const materials = Object.fromEntries(
    Object.entries(COLORS).map(([name, hex]) => [name, createMaterial({ name, color: rgb(hex) })]),
  );
  const parts = [...BODY, ...EXTRAS].map(
    ([name, joint, material, shape]): Part => ({
      joint: jointIndex(joint),
      mesh: { ...toSmoothMesh(shape), name },
      material: materials[material],
    }),
  );
  return { name: 'Villager', joints: JOINTS, parts, clips: createClips() };
}
