export const SIDES = ['left', 'right'] as const;
export const FINGERS = ['Thumb', 'Index', 'Middle', 'Ring', 'Little'] as const;

const TRUNK = ['hips', 'spine', 'chest', 'upperChest', 'neck', 'head', 'jaw'] as const;
const PAIRED = [
  'Eye',
  'Shoulder',
  'UpperArm',
  'LowerArm',
  'Hand',
  'UpperLeg',
  'LowerLeg',
  'Foot',
  'Toes',
] as const;
const THUMB_BONES = ['Metacarpal', 'Proximal', 'Distal'] as const;
const FINGER_BONES = ['Proximal', 'Intermediate', 'Distal'] as const;

export type Side = (typeof SIDES)[number];
export type Finger = (typeof FINGERS)[number];

type FingerBone =
  `Thumb${(typeof THUMB_BONES)[number]}` | `${Exclude<Finger, 'Thumb'>}${(typeof FINGER_BONES)[number]}`;

/** What a joint is in a human body, by the names of VRM 1.0. */
export type HumanoidRole = (typeof TRUNK)[number] | `${Side}${(typeof PAIRED)[number] | FingerBone}`;

/** Joint indices by role. A figure may lack most of them. */
export type Humanoid = Readonly<Partial<Record<HumanoidRole, number>>>;

/** A finger's three roles, from the hand outwards. */
export function fingerRoles(side: Side, finger: Finger): HumanoidRole[] {
  const bones = finger === 'Thumb' ? THUMB_BONES : FINGER_BONES;
  return bones.map((bone) => `${side}${finger}${bone}` as HumanoidRole);
}

export const HUMANOID_ROLES: readonly HumanoidRole[] = /* @__PURE__ */ (() => [
  ...TRUNK,
  ...SIDES.flatMap((side) => PAIRED.map((bone) => `${side}${bone}` as const)),
  ...SIDES.flatMap((side) => FINGERS.flatMap((finger) => fingerRoles(side, finger))),
])();

/** For each joint of `source`, the joint of `target` that has the same role. */
export function matchRoles(source: Humanoid, target: Humanoid): Map<number, number> {
  return new Map(
    Object.entries(source).flatMap(([role, joint]) => {
      const match = target[role as HumanoidRole];
      return match === undefined ? [] : [[joint, match]];
    }),
  );
}
