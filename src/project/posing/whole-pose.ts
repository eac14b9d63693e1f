// A pose that is independent of any channels, so that it can go to another time, clip or figure.

import { mat4n as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import type { Joint, Vec3 } from '../../rig/rig.ts';
import { placeFor } from '../curves/put-curves.ts';
import { rotationValues } from '../curves/rotation-values.ts';
import { addressesOf, type ChannelValue, findChannel, sameAddress, valueAt } from '../keys/channels.ts';
import { setKey } from '../keys/key-edits.ts';
import type { Channel, ProjectClip } from '../project.ts';
import { type Placement, toQuaternion, toVec3 } from '../rigging/rest-pose.ts';
import { figureInClip } from './figure-at.ts';
import { transformRotation } from './model-space.ts';

export interface PosedJoint extends Placement {
  readonly weights?: readonly number[];
  /** The degrees that made `rotation`, which tell how many whole turns it includes. */
  readonly angles?: readonly { readonly axis: Vec3; readonly nth?: number; readonly degrees: number }[];
}

/** By joint index. A `Joint` also serves as its own rest pose. */
export type FigurePose = ReadonlyMap<number, PosedJoint>;

export function readFigurePose(joints: readonly Joint[], clip: ProjectClip, time: number): PosedJoint[] {
  return figureInClip(joints, clip, time).pose.map((pose, joint) => ({
    translation: toVec3(pose.translation),
    rotation: toQuaternion(pose.rotation),
    scale: toVec3(pose.scale),
    weights: [...pose.weights],
    angles: addressesOf(clip, joint)
      .filter((address) => address.property === 'angle')
      .map((address) => ({ ...address, degrees: valueAt(joints, clip, address, time)[0] })),
  }));
}

function turnValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  joint: number,
  jointPose: PosedJoint,
): ChannelValue[] {
  const own = addressesOf(clip, joint);
  const given = (jointPose.angles ?? []).map(
    ({ axis, nth, degrees }): ChannelValue => ({ joint, property: 'angle', axis, nth, value: [degrees] }),
  );
  // Angles are solved nearest to the current ones, so the pose's own angles are given as those.
  const near = own.map((address): ChannelValue => {
    const value = address.property === 'angle' ? [0] : valueAt(joints, clip, address, time);
    return given.find((angle) => sameAddress(angle, address)) ?? { ...address, value };
  });
  for (const angle of given) {
    if (Math.abs(angle.value[0]) > 90 && !near.includes(angle)) near.splice(placeFor(near, angle), 0, angle);
  }
  const channels = near.map(
    ({ value, nth, ...target }): Channel => ({ ...target, curve: setKey(undefined, 0, value, 'linear') }),
  );
  const solved = rotationValues(joints, { ...clip, channels }, 0, joint, jointPose.rotation);
  const kept = near.filter(
    (angle) => angle.property === 'angle' && !solved.some((other) => sameAddress(angle, other)),
  );
  return [...kept, ...solved];
}

/**
 * The channel values that produce this pose in a clip at `time`. They add no channel that would only hold the rest
 * pose.
 */
export function valuesForPose(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  figurePose: FigurePose,
): ChannelValue[] {
  return [...figurePose].flatMap(([joint, jointPose]) => {
    const plain = (['translation', 'scale', 'weights'] as const).flatMap((property): ChannelValue | [] => {
      const [value = [], rest = []] = [jointPose[property], joints[joint][property]];
      if (value.length !== rest.length) return [];
      const slack = 1e-6 * Math.max(Math.hypot(...rest), 1e-3);
      const isAtRest = value.every((number, i) => Math.abs(number - rest[i]) <= slack);
      return isAtRest && findChannel(clip.channels, { joint, property }) < 0
        ? []
        : { joint, property, value };
    });
    return [...plain, ...turnValues(joints, clip, time, joint, jointPose)];
  });
}

/**
 * The pose that differs from the rest pose of `to` as `jointPose` does from that of `from`. `across` leads from the
 * space of one's parent to the other's.
 */
export function transferJointPose(
  jointPose: PosedJoint,
  from: Joint,
  to: Joint,
  across: number[] = mat4.identity(),
): PosedJoint {
  const turn = quat.multiply([...jointPose.rotation], quat.inverse([...from.rotation]));
  const shift = vec3.transformMat4Upper3x3(
    vec3.subtract([...jointPose.translation], [...from.translation]),
    across,
  );
  return {
    ...jointPose,
    translation: toVec3(to.translation.map((value, i) => value + (shift[i] || 0))),
    rotation: toQuaternion(quat.multiply(transformRotation(turn, across), [...to.rotation])),
    scale: toVec3(
      jointPose.scale.map((scale, i) => (from.scale[i] ? (scale * to.scale[i]) / from.scale[i] : scale)),
    ),
  };
}
