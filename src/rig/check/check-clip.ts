import type { Clip, Keys, Track } from '../clip.ts';
import type { Joint } from '../rig.ts';
import type { ArrayChecker } from './check-arrays.ts';
import {
  checkArray,
  checkChoice,
  checkDirection,
  checkIndex,
  checkLength,
  checkObject,
  refuse,
} from './check-value.ts';
import { CLIP } from './rig-schema.ts';
import { parse } from './schema.ts';

const PROPERTIES = ['translation', 'rotation', 'scale', 'weights', 'angle'];
const SIZES = { translation: 3, rotation: 4, scale: 3, angle: 1 };

/** Where the first quaternion of no length starts in `values`, or -1. The slopes of a cubic curve may be 0. */
export function findEmptyRotation({ interpolation, values }: Keys, from = 0): number {
  const [first, stride] = interpolation === 'cubic' ? [4, 12] : [0, 4];
  for (let i = Math.max(first, from); i < values.length; i += stride) {
    const x = values[i];
    const y = values[i + 1];
    const z = values[i + 2];
    const w = values[i + 3];
    if (Math.fround(x * x + y * y + z * z + w * w) === 0) return i;
  }
  return -1;
}

function checkTimes(times: Float32Array, place: string, arrays: ArrayChecker): void {
  arrays.floats(times, place);
  if (times.length === 0) refuse(`${place}.length`, 'at least 1', 0);
  arrays.once('times', times, () => {
    for (let i = 1; i < times.length; i++) {
      if (times[i] < times[i - 1]) refuse(`${place}[${i}]`, `no earlier than ${times[i - 1]}`, times[i]);
    }
  });
}

function checkTrack(track: Track, place: string, joints: readonly Joint[], arrays: ArrayChecker): void {
  checkObject(track, place);
  const { joint, property, interpolation, times, values } = track;
  checkIndex(joint, `${place}.joint`, joints.length, 'joints');
  checkChoice(property, `${place}.property`, PROPERTIES);
  const size = property === 'weights' ? (joints[joint].weights?.length ?? 0) : SIZES[property];
  if (size === 0) refuse(`${place}.joint`, 'a joint that has weights', joint);
  checkChoice(interpolation, `${place}.interpolation`, ['step', 'linear', 'cubic']);
  checkTimes(times, `${place}.times`, arrays);
  arrays.floats(values, `${place}.values`);
  const keySize = size * (interpolation === 'cubic' ? 3 : 1);
  checkLength(values, `${place}.values`, keySize * times.length, `${keySize} a key`);

  if (track.property === 'angle') checkDirection(track.axis, `${place}.axis`, 3);
  if (property !== 'rotation') return;
  arrays.once(interpolation === 'cubic' ? 'cubic rotations' : 'rotations', values, () => {
    const at = findEmptyRotation(track);
    if (at >= 0)
      checkDirection([...values.subarray(at, at + 4)], `the quaternion at ${place}.values[${at}]`, 4);
  });
}

export function checkClip(clip: Clip, place: string, joints: readonly Joint[], arrays: ArrayChecker): void {
  parse(CLIP, clip, place);
  checkArray(clip.tracks, `${place}.tracks`);
  const driven = new Set<number>();
  for (const [i, track] of clip.tracks.entries()) {
    checkTrack(track, `${place}.tracks[${i}]`, joints, arrays);
    if (track.property === 'angle') continue;
    const target = PROPERTIES.length * track.joint + PROPERTIES.indexOf(track.property);
    if (driven.has(target)) {
      refuse(
        `the number of tracks in ${place} for the ${track.property} of joint ${track.joint}`,
        'at most 1',
        2,
      );
    }
    driven.add(target);
  }
}
