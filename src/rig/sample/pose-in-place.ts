// The steps of posing that allocate nothing, for callers that pose a rig many times.
import { mat4, quat, vec3 } from 'wgpu-matrix';
import type { Clip } from '../clip.ts';
import type { JointPose } from './sample-pose.ts';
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
