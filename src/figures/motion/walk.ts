import { smoothstep } from '../../rig/sample/hermite.ts';
import { type Arm, type BodyPose, type Foot, type Move, wave } from './body-pose.ts';

/** The share of the cycle that a foot spends on the ground. */
const CONTACT = 0.6;
/** Leg lengths that the ground passes in one cycle. */
const STRIDE = 1.4;

/** The heel strikes at phase 0. On the ground the foot moves back at a steady speed, as on a treadmill. */
function footAt(phase: number): Foot {
  const swing = Math.max(phase - CONTACT, 0) / (1 - CONTACT);
  const forward = 0.29 + STRIDE * (smoothstep(0, 1, swing) - phase);
  const pitch =
    -20 +
    20 * smoothstep(0, 0.12, phase) +
    42 * smoothstep(0.33, 0.68, phase) -
    62 * smoothstep(0.68, 1, phase);
  return [0, 0.07 * Math.sin(Math.PI * swing), forward, pitch, 5];
}

/** An arm is furthest back as the heel on its side strikes, and the forearm trails. */
function armAt(phase: number): Arm {
  return [14, -2 - 30 * wave(phase - 0.02), -10, 30 - 16 * wave(phase - 0.1)];
}

function poseAt(phase: number): BodyPose {
  const opposite = (phase + 0.5) % 1;
  const stride = wave(phase);
  const weight = wave(phase - 0.27);
  return {
    shift: [0.03 * weight, -0.02 - 0.018 * wave(2 * phase - 0.15), 0],
    hips: [0, -9 * stride, 4 * weight],
    chest: [3 + 1.5 * wave(2 * phase - 0.2), 9 * stride, -2.5 * weight],
    head: [2 * wave(2 * phase - 0.35), 2 * stride, -1.5 * weight],
    leftArm: armAt(phase),
    rightArm: armAt(opposite),
    leftFoot: footAt(phase),
    rightFoot: footAt(opposite),
  };
}

/** Two steps on the spot. */
export const WALK: Move = { name: 'Walk', duration: 1, keysPerSecond: 30, poseAt };
