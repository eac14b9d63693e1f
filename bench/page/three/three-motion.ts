import * as three from 'three';
import type { Clip, Track } from '../../../src/rig/clip.ts';
import type { Rig } from '../../../src/rig/rig.ts';
import { samplePose } from '../../../src/rig/sample/sample-pose.ts';
import type { Figure } from '../figure/merge-figure.ts';

const PROPERTIES = { translation: 'position', rotation: 'quaternion', scale: 'scale' } as const;
/** Keys a second, for curves that three.js has no track for. */
const RESAMPLING_RATE = 30;

/** The joints under one root, leaving out those that move no vertex. */
export function threeSkeleton({ rig, binds }: Figure): { root: three.Group; skeleton: three.Skeleton } {
  const root = new three.Group();
  const bones = new Map<number, three.Bone>();
  const boneOf = (joint: number): three.Bone => {
    const known = bones.get(joint);
    if (known) return known;
    const { parent, translation, rotation, scale } = rig.joints[joint];
    const bone = new three.Bone();
    bone.name = `joint${joint}`;
    bone.position.set(...translation);
    bone.quaternion.set(...rotation);
    bone.scale.set(...scale);
    (parent < 0 ? root : boneOf(parent)).add(bone);
    bones.set(joint, bone);
    return bone;
  };
  const inverses = binds.map(({ inverse }) => new three.Matrix4().fromArray(inverse));
  return {
    root,
    skeleton: new three.Skeleton(
      binds.map(({ joint }) => boneOf(joint)),
      inverses,
    ),
  };
}

export function threeClip(rig: Rig, clip: Clip, root: three.Object3D): three.AnimationClip {
  const steps = Math.ceil(clip.duration * RESAMPLING_RATE);
  const evenTimes = Array.from({ length: steps + 1 }, (_, step) => (clip.duration * step) / steps);
  const propertyOf = ({ property }: Track): Exclude<Track['property'], 'angle'> =>
    property === 'angle' ? 'rotation' : property;
  const converted = new Map<string, three.KeyframeTrack>();
  for (const track of clip.tracks) {
    const { joint, interpolation } = track;
    const property = propertyOf(track);
    if (property === 'weights' || !root.getObjectByName(`joint${joint}`)) continue;
    const name = `joint${joint}.${PROPERTIES[property]}`;
    if (converted.has(name)) continue;
    const Kind = property === 'rotation' ? three.QuaternionKeyframeTrack : three.VectorKeyframeTrack;
    const tracks = clip.tracks.filter((other) => other.joint === joint && propertyOf(other) === property);
    if (tracks.every((other) => other.property !== 'angle' && other.interpolation !== 'cubic')) {
      const mode = interpolation === 'step' ? three.InterpolateDiscrete : three.InterpolateLinear;
      converted.set(name, new Kind(name, track.times, track.values, mode));
    } else {
      const alone = { ...clip, tracks: tracks.map((other) => ({ ...other, joint: 0 })) };
      const single = { ...rig, joints: [rig.joints[joint]] };
      const values = evenTimes.flatMap((time) => [
        ...samplePose(single, [{ clip: alone, time, weight: 1 }])[0][property],
      ]);
      converted.set(name, new Kind(name, evenTimes, values));
    }
  }
  return new three.AnimationClip(clip.name, clip.duration, [...converted.values()]);
}
