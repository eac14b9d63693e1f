// The CPU twin of shaders/engine/movement/joint_layers.wgsl.
import { quat } from 'wgpu-matrix';
import type { Rig } from '../rig.ts';
import { blendInto, type JointPose, samplePose, type WeightedClip } from './sample-pose.ts';

/** Clips that play on some joints, over what those play already. What their weights lack of 1 is left to that. */
export interface PoseLayer {
  readonly joints: readonly number[];
  /** Whether it adds what its clips have changed since their start. */
  readonly isAdditive: boolean;
  readonly clips: readonly WeightedClip[];
}

function addInto(pose: JointPose, start: JointPose, now: JointPose, share: number): void {
  const turn = quat.multiply(quat.conjugate(start.rotation), now.rotation);
  quat.multiply(pose.rotation, quat.slerp(quat.identity(), turn, share), pose.rotation);
  for (const property of ['translation', 'scale', 'weights'] as const) {
    now[property].forEach((value, i) => {
      pose[property][i] += share * (value - start[property][i]);
    });
  }
}

export function applyLayer(
  rig: Rig,
  pose: readonly JointPose[],
  { joints, isAdditive, clips }: PoseLayer,
): void {
  let total = Math.max(0, 1 - clips.reduce((sum, { weight }) => sum + weight, 0));
  for (const shown of clips) {
    total += shown.weight;
    const now = samplePose(rig, [shown]);
    const start = isAdditive && samplePose(rig, [{ ...shown, time: 0 }]);
    for (const joint of joints) {
      if (start) addInto(pose[joint], start[joint], now[joint], shown.weight);
      else blendInto(pose[joint], now[joint], shown.weight / total);
    }
  }
}
