// Poses to fall back on when a file's rest pose is not a figure that stands. Each is the joints with other rotations.
import { mat4, quat, vec3 } from 'wgpu-matrix';
import type { Joint, Rig } from '../../../rig.ts';
import { Motion } from '../../kinematics/motion.ts';
import { clipDrivers, previewTimes } from '../../kinematics/sample-clip.ts';
import { type Series, toQuaternion, valueAt } from '../../kinematics/series.ts';

const MOST_CLIPS = 8;
const FRAMES_A_CLIP = 24;

/** Between unit vectors: about 20°. */
const SAME_DIRECTION = 0.35;
const FEWEST_BONES = 10;

function turnedTo(joints: readonly Joint[], worldRotations: ReadonlyMap<number, Series>): Joint[] {
  const pose = new Motion(joints, { worldRotations });
  return joints.map((joint, i) => ({
    ...joint,
    rotation: toQuaternion(pose.rotationUnder(joint.parent, i)),
  }));
}

/** The pose in which the largest skin was bound, if there is one. */
export function bindPose({ joints, parts }: Rig): Joint[] | undefined {
  const [skin] = parts.flatMap((part) => part.skin ?? []).sort((a, b) => b.joints.length - a.joints.length);
  if (!skin) return undefined;
  const worldRotations = new Map<number, Series>();
  const rest = new Motion(joints);
  for (const [i, joint] of skin.joints.entries()) {
    const bound = mat4.inverse(skin.inverseBinds.subarray(16 * i, 16 * i + 16));
    const unscale = vec3.getScaling(bound).map((size, axis) => Math.sign(rest.scale(joint)[axis]) / size);
    const rotation = quat.fromMat(mat4.scale(bound, unscale));
    if (rotation.every(Number.isFinite)) worldRotations.set(joint, quat.normalize(rotation));
  }
  return turnedTo(joints, worldRotations);
}

/** The pose of another skeleton, if the joints of the same names have the same axes, whatever their bones' lengths. */
export function borrowedPose(
  joints: readonly Joint[],
  other: Motion,
  names: ReadonlyMap<number, number>,
): Joint[] | undefined {
  const bones = [...names].filter(
    ([joint, match]) => names.get(joints[joint].parent) === other.joints[match].parent,
  );
  const alike = bones.filter(([joint, match]) => {
    const [own, theirs] = [joints[joint], other.joints[match]].map(({ translation }) =>
      vec3.normalize([...translation]),
    );
    return vec3.distance(own, theirs) < SAME_DIRECTION;
  });
  if (bones.length < FEWEST_BONES || alike.length < 0.8 * bones.length) return undefined;
  return turnedTo(joints, new Map([...names].map(([joint, match]) => [joint, other.rotation(match)])));
}

/** Each joint's mean rotation over the first clips, if there are any. */
export function meanPose({ joints, clips }: Rig): Joint[] | undefined {
  if (!clips.some(({ tracks }) => tracks.length > 0)) return undefined;
  const drivers = clips
    .slice(0, MOST_CLIPS)
    .map((clip) => clipDrivers(joints, clip, previewTimes(clip, FRAMES_A_CLIP)));
  return joints.map((joint, i) => {
    const sum = quat.create(0, 0, 0, 0);
    for (const rotations of drivers.flatMap(({ localRotation }) => localRotation?.(i) ?? [])) {
      for (let frame = 0; frame < FRAMES_A_CLIP; frame++) {
        const rotation = valueAt(rotations, 4, frame % (rotations.length / 4));
        (quat.dot(sum, rotation) < 0 ? quat.subtract : quat.add)(sum, rotation, sum);
      }
    }
    return quat.length(sum) > 0 ? { ...joint, rotation: toQuaternion(quat.normalize(sum)) } : joint;
  });
}
