import {
  AnimationClip,
  InterpolateDiscrete,
  InterpolateLinear,
  type KeyframeTrack,
  NumberKeyframeTrack,
  PropertyBinding,
  QuaternionKeyframeTrack,
  VectorKeyframeTrack,
} from 'three';
import { checked } from '../../rig/check/check-value.ts';
import type { Clip } from '../../rig/clip.ts';
import type { Rig } from '../../rig/rig.ts';
import { curveTimes } from '../../rig/sample/curve-times.ts';
import {
  type Curve,
  isRotationTrack,
  rotationCurve,
  rotationTracksByJoint,
  trackCurve,
} from '../../rig/sample/curves.ts';
import { readObject, type ThreeSource } from './read-object.ts';

/** The most degrees that angle tracks turn from one key to the next, and the keys a second of a cubic curve. */
const [STEP_DEGREES, CUBIC_RATE] = [5, 60];

const KINDS = {
  translation: ['position', VectorKeyframeTrack],
  rotation: ['quaternion', QuaternionKeyframeTrack],
  angle: ['quaternion', QuaternionKeyframeTrack],
  scale: ['scale', VectorKeyframeTrack],
  weights: ['morphTargetInfluences', NumberKeyframeTrack],
} as const;

/**
 * The joints, meshes and clips of what a three.js loader gives, as a rig. Its materials have no textures.
 *
 * @example
 * const { rig } = await readModel({ url: 'Samba.fbx' }, { onto: toRig(gltf) });
 */
export function toRig(source: ThreeSource): Rig {
  return checked('toRig', () => readObject(source).rig);
}

function toKeyframeTrack({ joints }: Rig, { duration }: Clip, curve: Curve): KeyframeTrack {
  const [first] = curve.tracks;
  const [property, Track] = KINDS[first.property];
  const name = `${PropertyBinding.sanitizeNodeName(joints[first.joint].name)}.${property}`;
  if (curve.tracks.length === 1 && first.property !== 'angle' && first.interpolation !== 'cubic') {
    const interpolation = first.interpolation === 'step' ? InterpolateDiscrete : InterpolateLinear;
    return new Track(name, first.times.slice(), first.values.slice(), interpolation);
  }
  const keys = new Set(curveTimes(curve, duration, STEP_DEGREES));
  if (curve.tracks.some(({ interpolation }) => interpolation === 'cubic'))
    for (let key = 0; key < duration * CUBIC_RATE; key++) keys.add(Math.fround(key / CUBIC_RATE));
  const times = Float32Array.from(keys).sort();
  const value = new Float64Array(curve.size);
  return new Track(
    name,
    times,
    [...times].flatMap((time) => [...curve.at(time, value)]),
  );
}

/** A rig's clips for an `AnimationMixer`, whose objects have the names of the rig's joints. */
export function toAnimationClips(rig: Rig): AnimationClip[] {
  return rig.clips.map((clip) => {
    // A track without a name would move the mixer's root.
    const tracks = clip.tracks.filter(({ joint }) => joint === 0 || rig.joints[joint].name);
    const curves = [
      ...[...rotationTracksByJoint(tracks)].map(([joint, turns]) => rotationCurve(rig.joints[joint], turns)),
      ...tracks.filter((track) => !isRotationTrack(track)).map(trackCurve),
    ];
    return new AnimationClip(
      clip.name,
      clip.duration,
      curves.map((curve) => toKeyframeTrack(rig, clip, curve)),
    );
  });
}
