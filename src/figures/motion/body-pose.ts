import type { Vec3 } from '../../rig/rig.ts';

/** Degrees: bowing forward, facing left, and leaning right. */
export type Turn = readonly [pitch: number, yaw: number, roll: number];

/**
 * Degrees, the same for either side. `raise` is 0 hanging, 90 level and 180 overhead; `reach` brings the arm
 * forward. The elbow bends forward at a `twist` of 0, outward or up at 90, and inward or down at -90.
 */
export type Arm = readonly [raise: number, reach: number, twist: number, elbow: number];

/**
 * Leg lengths from the foot's place at rest, then degrees, the same for either side. A positive `pitch`
 * stands the foot on its toe, and a negative one on its heel; `splay` turns the toe outward.
 */
export type Foot = readonly [out: number, up: number, forward: number, pitch: number, splay: number];

/** A whole-body pose in terms that suit any build. */
export interface BodyPose {
  /** The offset of the hips, in leg lengths. They sink further if a foot would be out of reach. */
  readonly shift: Vec3;
  /** Each of the three turns is from upright, not from the part below. */
  readonly hips: Turn;
  readonly chest: Turn;
  readonly head: Turn;
  readonly leftArm: Arm;
  readonly rightArm: Arm;
  readonly leftFoot: Foot;
  readonly rightFoot: Foot;
}

/** A looping motion, as a function from phase to body pose. */
export interface Move {
  readonly name: string;
  /** Seconds. */
  readonly duration: number;
  readonly keysPerSecond: number;
  /** `phase` runs from 0 to 1 over the loop. */
  readonly poseAt: (phase: number) => BodyPose;
  /** The phases between which the whole figure makes one turn to its left. */
  readonly spin?: readonly [from: number, to: number];
}

/** The same pose with left and right exchanged. */
export function otherSide({ shift, hips, chest, head, ...limbs }: BodyPose): BodyPose {
  const flip = ([pitch, yaw, roll]: Turn): Turn => [pitch, -yaw, -roll];
  return {
    shift: [-shift[0], shift[1], shift[2]],
    hips: flip(hips),
    chest: flip(chest),
    head: flip(head),
    leftArm: limbs.rightArm,
    rightArm: limbs.leftArm,
    leftFoot: limbs.rightFoot,
    rightFoot: limbs.leftFoot,
  };
}

export function mix<T extends readonly number[]>(from: T, to: T, share: number): T {
  return from.map((value, i) => value + share * (to[i] - value)) as readonly number[] as T;
}

/** A cosine with a period of 1. */
export function wave(phase: number): number {
  return Math.cos(2 * Math.PI * phase);
}
