import { createJoint, type Joint, type Vec3 } from 'rigstage';

/** Metres. The thigh and the shin are each `BONE` long, and the ankle is `ANKLE` above the sole. */
export const [BONE, ANKLE] = [0.33, 0.07];
export const HIP_HEIGHT = 2 * BONE + ANKLE;
/** Each side, and which way along X it lies. The figure faces +Z. */
export const SIDES = [
  ['Left', 1],
  ['Right', -1],
] as const;

const OFFSETS: (readonly [name: string, parent: string, translation: Vec3])[] = [
  ['Hips', '', [0, HIP_HEIGHT, 0]],
  ['Spine', 'Hips', [0, 0.1, 0]],
  ['Head', 'Spine', [0, 0.44, 0]],
  ...SIDES.flatMap(([side, out]): typeof OFFSETS => [
    [`${side}Arm`, 'Spine', [0.21 * out, 0.35, 0]],
    [`${side}Forearm`, `${side}Arm`, [0, -0.24, 0]],
    [`${side}Thigh`, 'Hips', [0.09 * out, 0, 0]],
    [`${side}Shin`, `${side}Thigh`, [0, -BONE, 0]],
    [`${side}Foot`, `${side}Shin`, [0, -BONE, 0]],
  ]),
];

export const jointIndex = (name: string): number => OFFSETS.findIndex(([own]) => own === name);

export const JOINTS: Joint[] = OFFSETS.map(([name, parent, translation]) =>
  createJoint(name, jointIndex(parent), { translation }),
);
