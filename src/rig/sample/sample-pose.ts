// The CPU twin of shaders/engine/sample_pose.wgsl. tests/engine holds the two to the same numbers.

import { mat4, quat, vec3 } from 'wgpu-matrix';
import type { Clip } from '../clip.ts';
import { parentsFirst } from '../hierarchy.ts';
import type { Joint, Rig } from '../rig.ts';
import { sampleTrack } from './sample-track.ts';

const degrees = new Float32Array(1);
const axis = vec3.create();
const turn = quat.create();

/** Sets what the clip drives. Angle tracks add to the rotation that `pose` has, so that must be at rest. */
export function applyClip(pose: readonly JointPose[], { tracks }: Pick<Clip, 'tracks'>, time: number): void {
  for (const track of tracks) {
    if (track.property !== 'angle') sampleTrack(track, time, pose[track.joint][track.property]);
  }
  for (const track of tracks) {
    if (track.property !== 'angle') continue;
    const radians = (sampleTrack(track, time, degrees)[0] * Math.PI) / 180;
    const { rotation } = pose[track.joint];
    quat.multiply(
      rotation,
      quat.fromAxisAngle(vec3.normalize([...track.axis], axis), radians, turn),
      rotation,
    );
  }
}

/** Writes a joint's world matrix into `out`. `parent` is its parent's, if it has one. */
export function composeWorld(
  { translation, rotation, scale }: JointPose,
  parent: Float32Array | undefined,
  out: Float32Array,
): Float32Array {
  mat4.fromQuat(rotation, out);
  mat4.setTranslation(mat4.scale(out, scale, out), translation, out);
  return parent ? mat4.multiply(parent, out, out) : out;
}

/** A joint's place in its parent's space, and its morph weights. */
export type JointPose = Record<'translation' | 'rotation' | 'scale' | 'weights', Float32Array>;

/** A clip's share in a pose. `time` is seconds into the clip. */
export interface WeightedClip {
  readonly clip: Clip;
  readonly time: number;
  readonly weight: number;
}

function atRest({ translation, rotation, scale, weights = [] }: Joint): JointPose {
  return {
    translation: new Float32Array(translation),
    rotation: quat.normalize(new Float32Array(rotation)),
    scale: new Float32Array(scale),
    weights: new Float32Array(weights),
  };
}

function sampleClip(rig: Rig, clip: Clip, time: number): JointPose[] {
  const pose = rig.joints.map(atRest);
  applyClip(pose, clip, time);
  return pose;
}

export function blendInto(pose: JointPose, other: JointPose, share: number): void {
  quat.slerp(pose.rotation, other.rotation, share, pose.rotation);
  for (const property of ['translation', 'scale', 'weights'] as const) {
    other[property].forEach((value, i) => {
      pose[property][i] += share * (value - pose[property][i]);
    });
  }
}

/** Each joint's pose under the clips, each blended over those before it. With no clips, the rest pose. */
export function samplePose(rig: Rig, clips: readonly WeightedClip[] = []): JointPose[] {
  let pose: JointPose[] | undefined;
  let total = 0;
  for (const { clip, time, weight } of clips) {
    if (weight <= 0) continue;
    total += weight;
    const sampled = sampleClip(rig, clip, time);
    if (!pose) pose = sampled;
    else for (const [joint, blended] of pose.entries()) blendInto(blended, sampled[joint], weight / total);
  }
  return pose ?? rig.joints.map(atRest);
}

/** A column-major matrix for each joint, from its space to the model's. */
export function worldMatrices(rig: Rig, pose: readonly JointPose[]): Float32Array[] {
  const worlds = new Array<Float32Array>(rig.joints.length);
  for (const joint of parentsFirst(rig.joints)) {
    const { parent } = rig.joints[joint];
    worlds[joint] = composeWorld(pose[joint], parent < 0 ? undefined : worlds[parent], mat4.create());
  }
  return worlds;
}
