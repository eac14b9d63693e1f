import { smoothstep } from '../../rig/sample/hermite.ts';
import { type Arm, type BodyPose, type Move, wave } from './body-pose.ts';

function poseAt(phase: number): BodyPose {
  const breath = wave(2 * phase);
  const sway = wave(phase - 0.25);
  const glance = (at: number): number =>
    smoothstep(0.1, 0.19, at) - 2 * smoothstep(0.4, 0.53, at) + smoothstep(0.74, 0.84, at);
  const look = glance(phase);
  const arm: Arm = [14 + 1.5 * breath, -4, -12, 20 + 4 * wave(2 * phase - 0.12)];
  return {
    shift: [0.045 * sway, -0.016 + 0.006 * breath, 0],
    hips: [0, 3 * sway, 3 * sway],
    chest: [-1 - 2.2 * breath, 10 * glance(phase - 0.03), -2 * sway],
    head: [-1.5 * wave(2 * phase - 0.1) - 4 * look, 40 * look, 5 * look],
    leftArm: arm,
    rightArm: arm,
    leftFoot: [0.04, 0, 0.03, 0, 10],
    rightFoot: [0.04, 0, -0.03, 0, 10],
  };
}

/** Two breaths, a shift of weight, and a look to each side. */
export const IDLE: Move = { name: 'Idle', duration: 6, keysPerSecond: 8, poseAt };
