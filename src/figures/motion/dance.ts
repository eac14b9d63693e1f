import { smoothstep } from '../../rig/sample/hermite.ts';
import { type Arm, type BodyPose, type Foot, type Move, mix, otherSide, wave } from './body-pose.ts';

const WIDE: Foot = [0.16, 0, 0, 0, 16];
const HAND_ON_HIP: Arm = [48, -16, -72, 92];

const STEP_OUT: BodyPose = {
  shift: [0, -0.09, 0],
  hips: [4, 0, 0],
  chest: [-5, 0, 0],
  head: [-9, 0, 0],
  leftArm: [72, 5, 62, 62],
  rightArm: [72, 5, 62, 62],
  leftFoot: WIDE,
  rightFoot: WIDE,
};
const TOUCH_LEFT: BodyPose = {
  shift: [0.24, -0.04, 0],
  hips: [4, 14, 5],
  chest: [8, 24, -12],
  head: [2, 8, -14],
  leftArm: [62, -25, 0, 35],
  rightArm: [24, 58, -22, 72],
  leftFoot: WIDE,
  rightFoot: [-0.2, 0, -0.2, 38, 0],
};
const POINT_UP: BodyPose = {
  shift: [0.11, -0.01, 0],
  hips: [0, -8, 10],
  chest: [-7, -8, -7],
  head: [-16, -24, -6],
  leftArm: HAND_ON_HIP,
  rightArm: [138, 14, 30, 2],
  leftFoot: WIDE,
  rightFoot: [0.16, 0, 0, 22, 16],
};
const POINT_DOWN: BodyPose = {
  shift: [-0.1, -0.1, -0.04],
  hips: [8, 14, -8],
  chest: [16, 30, 2],
  head: [14, 26, 4],
  leftArm: HAND_ON_HIP,
  rightArm: [-4, 54, -30, 10],
  leftFoot: [0.16, 0, 0, 18, 16],
  rightFoot: WIDE,
};
const SWAY_LEFT: BodyPose = {
  shift: [0.13, -0.03, 0],
  hips: [0, 6, 8],
  chest: [-5, 8, -13],
  head: [-10, 6, -12],
  leftArm: [126, 18, 80, 8],
  rightArm: [134, 24, 80, 14],
  leftFoot: WIDE,
  rightFoot: [0.16, 0, 0, 26, 16],
};
const KICK_RIGHT: BodyPose = {
  shift: [0.19, 0, -0.03],
  hips: [-8, 10, -6],
  chest: [-2, -18, -6],
  head: [-4, -8, -8],
  leftArm: [26, 50, -5, 80],
  rightArm: [55, -35, -10, 50],
  leftFoot: WIDE,
  rightFoot: [0.1, 0.36, 0.6, -35, 12],
};
/** The ball of this foot is on the axis of the spin. */
const PIVOT: Foot = [-0.17, 0, -0.14, 0, 0];
const WIND_UP: BodyPose = {
  shift: [-0.12, -0.12, -0.08],
  hips: [8, -20, 0],
  chest: [14, -45, 4],
  head: [4, -15, 0],
  leftArm: [25, 68, -55, 58],
  rightArm: [70, -25, 0, 20],
  leftFoot: PIVOT,
  rightFoot: WIDE,
};
const TWIRL: BodyPose = {
  shift: [0, 0.03, -0.06],
  hips: [0, 5, -3],
  chest: [-6, 12, 0],
  head: [-10, 20, 0],
  leftArm: [105, 0, 20, 12],
  rightArm: [105, 0, 20, 12],
  leftFoot: PIVOT,
  rightFoot: [0.02, 0.3, -0.25, 55, 35],
};
const CROUCH: BodyPose = {
  shift: [-0.1, -0.2, -0.12],
  hips: [16, 0, 0],
  chest: [24, 0, 0],
  head: [14, 0, 0],
  leftArm: [24, 25, -5, 105],
  rightArm: [24, 25, -5, 105],
  leftFoot: PIVOT,
  rightFoot: WIDE,
};
const FLOURISH: BodyPose = {
  shift: [-0.16, 0.02, 0],
  hips: [-3, 0, 4],
  chest: [-12, 0, 5],
  head: [-16, 0, 8],
  leftArm: [135, 6, 75, 4],
  rightArm: [135, 6, 75, 4],
  leftFoot: [0.45, 0, 0.14, -30, 30],
  rightFoot: WIDE,
};

/** The pose on each beat, a bar to a row. */
const ROUTINE: readonly BodyPose[] = [
  [STEP_OUT, TOUCH_LEFT, STEP_OUT, otherSide(TOUCH_LEFT)],
  [POINT_UP, POINT_DOWN, POINT_UP, KICK_RIGHT],
  [otherSide(SWAY_LEFT), SWAY_LEFT, otherSide(SWAY_LEFT), WIND_UP],
  [TWIRL, TWIRL, CROUCH, FLOURISH],
].flat();

/** A foot that changes place is lifted on the way, so that it does not slide. */
function step(from: Foot, to: Foot, progress: number): Foot {
  const [out, up, forward, pitch, splay] = mix(from, to, smoothstep(0.08, 0.92, progress));
  const distance = Math.hypot(to[0] - from[0], to[2] - from[2]);
  return [out, up + Math.min(distance, 0.12) * Math.sin(Math.PI * progress), forward, pitch, splay];
}

function poseAt(phase: number): BodyPose {
  const beat = phase * ROUTINE.length;
  const from = ROUTINE[Math.floor(beat) % ROUTINE.length];
  const to = ROUTINE[Math.ceil(beat) % ROUTINE.length];
  const progress = beat % 1;
  // The hips lead, and the arms wait and then snap, so that no two parts move as one block.
  const [x, y, z] = mix(from.shift, to.shift, smoothstep(0, 1, progress));
  const [nod, yaw, roll] = mix(from.head, to.head, smoothstep(0.2, 1, progress));
  const arm = (start: Arm, end: Arm): Arm => {
    const share = smoothstep(0.15, 0.95, progress);
    const [raise, reach, twist, elbow] = mix(start, end, share);
    // An arm with far to go folds on the way.
    const fold = 0.4 * Math.abs(end[0] - start[0]) * Math.sin(Math.PI * share);
    return [raise, reach, twist, elbow + fold];
  };
  return {
    shift: [x, y - 0.03 - 0.05 * wave(beat - 0.08), z],
    hips: mix(from.hips, to.hips, smoothstep(0, 0.85, progress)),
    chest: mix(from.chest, to.chest, smoothstep(0.05, 1, progress)),
    head: [nod + 5 * wave(beat - 0.2), yaw, roll],
    leftArm: arm(from.leftArm, to.leftArm),
    rightArm: arm(from.rightArm, to.rightArm),
    leftFoot: step(from.leftFoot, to.leftFoot, progress),
    rightFoot: step(from.rightFoot, to.rightFoot, progress),
  };
}

/** Four bars at 120 beats a minute. */
export const DANCE: Move = {
  name: 'Dance',
  duration: ROUTINE.length / 2,
  keysPerSecond: 20,
  poseAt,
  spin: [11.25 / ROUTINE.length, 13.75 / ROUTINE.length],
};
