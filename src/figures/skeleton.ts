import { createJoint, type Joint, type Vec3 } from '../rig/rig.ts';

/**
 * A figure's measurements in the pose in which it is modelled: legs straight, arms level, palms down.
 * It faces +Z, so its left is +X. Plain numbers are heights unless said otherwise.
 */
export interface Build {
  readonly hips: number;
  readonly spine: number;
  readonly chest: number;
  readonly head: number;
  /** What springs about on the head: an antenna or a ponytail. Stiffness is per second squared. */
  readonly tuft: { readonly base: Vec3; readonly tip: Vec3; readonly stiffness: number };
  /** The arm's height, and the x of each joint along it. */
  readonly arm: Readonly<Record<'y' | 'collar' | 'shoulder' | 'elbow' | 'wrist', number>>;
  /** The leg's x, and the height of each joint down it. */
  readonly leg: Readonly<Record<'x' | 'hip' | 'knee' | 'ankle', number>>;
  /** The z of the two edges that a foot rolls over. */
  readonly sole: Readonly<Record<'heel' | 'toe', number>>;
}

export const SIDES = ['Left', 'Right'] as const;
export type Side = (typeof SIDES)[number];
export type TrunkJoint = 'Root' | 'Hips' | 'Spine' | 'Chest' | 'Head' | 'Tuft';
export type LimbJoint = 'Shoulder' | 'UpperArm' | 'Forearm' | 'Hand' | 'Thigh' | 'Shin' | 'Foot';
export type JointName = TrunkJoint | `${Side}${LimbJoint}`;

/** Which way along x is outward. */
export const OUTWARD = { Left: 1, Right: -1 } as const;

export interface Skeleton {
  readonly build: Build;
  /** At rest, with the arms lowered. */
  readonly joints: readonly Joint[];
  /** Where each joint is in the modelling pose, in which none is turned. */
  readonly origins: readonly Vec3[];
  readonly indexOf: Readonly<Record<JointName, number>>;
}

/** Radians below level. */
const RESTING_ARM = 1.1;

/** The 20 joints that both figures have. */
export function createSkeleton(build: Build): Skeleton {
  const { arm, leg } = build;
  const joints = [createJoint('Root', -1)];
  const origins: Vec3[] = [[0, 0, 0]];
  const indexOf = { Root: 0 } as Record<JointName, number>;
  const add = (name: JointName, parent: JointName, [x, y, z]: Vec3, roll = 0): void => {
    const from = origins[indexOf[parent]];
    indexOf[name] = origins.push([x, y, z]) - 1;
    joints.push(
      createJoint(name, indexOf[parent], {
        translation: [x - from[0], y - from[1], z - from[2]],
        rotation: [0, 0, Math.sin(roll / 2), Math.cos(roll / 2)],
      }),
    );
  };
  add('Hips', 'Root', [0, build.hips, 0]);
  add('Spine', 'Hips', [0, build.spine, 0]);
  add('Chest', 'Spine', [0, build.chest, 0]);
  add('Head', 'Chest', [0, build.head, 0]);
  add('Tuft', 'Head', build.tuft.base);
  for (const side of SIDES) {
    const out = OUTWARD[side];
    add(`${side}Shoulder`, 'Chest', [out * arm.collar, arm.y, 0]);
    add(`${side}UpperArm`, `${side}Shoulder`, [out * arm.shoulder, arm.y, 0], -out * RESTING_ARM);
    add(`${side}Forearm`, `${side}UpperArm`, [out * arm.elbow, arm.y, 0]);
    add(`${side}Hand`, `${side}Forearm`, [out * arm.wrist, arm.y, 0]);
    add(`${side}Thigh`, 'Hips', [out * leg.x, leg.hip, 0]);
    add(`${side}Shin`, `${side}Thigh`, [out * leg.x, leg.knee, 0]);
    add(`${side}Foot`, `${side}Shin`, [out * leg.x, leg.ankle, 0]);
  }
  return { build, joints, origins, indexOf };
}

/** The index of a joint as seen from one side: a limb's joint is that side's. */
export function jointOn({ indexOf }: Skeleton, side: Side, name: TrunkJoint | LimbJoint): number {
  return indexOf[name as TrunkJoint] ?? indexOf[`${side}${name as LimbJoint}`];
}
