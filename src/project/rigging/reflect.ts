// Reflections across the plane x = 0.
import { mat4n as mat4 } from 'wgpu-matrix';
import type { Joint } from '../../rig/rig.ts';
import { mapCurve } from '../curves/map-curve.ts';
import type { Channel, Project } from '../project.ts';
import { toQuaternion, toVec3 } from './rest-pose.ts';

export const MIRROR = mat4.scaling([-1, 1, 1]);
export const mirrorPoint = ([x, y, z]: readonly number[]) => toVec3([-x, y, z]);
const mirrorRotation = ([x, y, z, w]: readonly number[]) => toQuaternion([x, -y, -z, w]);

/** Moves a reflected part as the channel moves the original. */
export function mirrorChannel(channel: Channel): Channel {
  const { curve } = channel;
  if (channel.property === 'translation') return { ...channel, curve: mapCurve(curve, mirrorPoint) };
  if (channel.property === 'rotation') return { ...channel, curve: mapCurve(curve, mirrorRotation) };
  if (channel.property !== 'angle') return channel;
  const [x, y, z] = channel.axis;
  if (x !== 0) return { ...channel, axis: toVec3([x, -y, -z]) };
  return { ...channel, curve: mapCurve(curve, ([degrees]) => [-degrees]) };
}

export function mirrorJoint(joint: Joint): Joint {
  return { ...joint, translation: mirrorPoint(joint.translation), rotation: mirrorRotation(joint.rotation) };
}

/** Reflects all that a joint carries in its parent's space, at rest and in every clip, by way of its scale. */
export function reflectJoint(project: Project, joint: number): Project {
  const rest = project.joints[joint];
  const reflect = (channel: Channel): Channel => {
    if (channel.joint !== joint) return channel;
    return channel.property === 'scale'
      ? { ...channel, curve: mapCurve(channel.curve, mirrorPoint) }
      : mirrorChannel(channel);
  };
  return {
    ...project,
    joints: project.joints.with(joint, { ...mirrorJoint(rest), scale: mirrorPoint(rest.scale) }),
    clips: project.clips.map((clip) => ({ ...clip, channels: clip.channels.map(reflect) })),
  };
}
