// Turns a clip's tracks into ones that glTF can state.
import { type Clip, type Keys, type PropertyTrack, type Track, valueSize } from '../../../rig/clip.ts';
import type { Joint } from '../../../rig/rig.ts';
import {
  isRotationTrack,
  rotationCurve,
  rotationTracksByJoint,
  trackCurve,
} from '../../../rig/sample/curves.ts';
import { toUnitLength } from './repair.ts';
import { resample } from './resample.ts';

/** Whether glTF can hold the keys as they are: it has no two at one time, none before 0 and none after the end. */
function isPlain({ property, interpolation, times, values }: Track, end: number): boolean {
  if (property === 'angle' || times[0] < 0 || times[times.length - 1] > end) return false;
  for (let i = 1; i < times.length; i++) if (times[i] === times[i - 1]) return false;
  if (interpolation !== 'cubic') return true;
  if (times.length === 1) return false;
  if (property !== 'rotation') return true;
  // Its quaternions must be of length 1, and making them so would bend the curve between them.
  const quaternions = values.filter((_, i) => i % 12 >= 4 && i % 12 < 8);
  return toUnitLength(quaternions, 4) === quaternions;
}

/** The same curve with one more key, at `end`. */
function holdUntil(keys: Keys, end: number): Keys {
  const size = valueSize(keys);
  const isCubic = keys.interpolation === 'cubic';
  const { length } = keys.values;
  const values = new Float32Array(length + (isCubic ? 3 : 1) * size);
  values.set(keys.values);
  if (isCubic) values.fill(0, length - size).copyWithin(length + size, length - 2 * size, length - size);
  else values.copyWithin(length, length - size);
  const times = new Float32Array(keys.times.length + 1).fill(end);
  times.set(keys.times);
  return { interpolation: keys.interpolation, times, values };
}

/** Tracks with no angles, that play as the clip does. A glTF clip lasts until its last key, so one key is at the end. */
export function toChannels({ tracks, duration }: Clip, joints: readonly Joint[]): PropertyTrack[] {
  const end = Math.fround(duration);
  const turns = rotationTracksByJoint(tracks);
  const channels = tracks.flatMap((track): PropertyTrack | [] => {
    const { joint, interpolation, times, values } = track;
    const together = (isRotationTrack(track) && turns.get(joint)) || [track];
    if (track !== together[0]) return [];
    const property = track.property === 'angle' ? 'rotation' : track.property;
    if (together.length === 1 && isPlain(track, end))
      return { joint, property, interpolation, times, values };
    const curve = isRotationTrack(track) ? rotationCurve(joints[joint], together) : trackCurve(track);
    return { joint, property, ...resample(curve, end) };
  });
  if (channels.length === 0) {
    // An animation needs a channel, so this one holds the first joint where it is.
    const [times, values] = [new Float32Array(1), new Float32Array(joints[0].translation)];
    channels.push({ joint: 0, property: 'translation', interpolation: 'linear', times, values });
  }
  if (channels.some(({ times }) => times[times.length - 1] === end)) return channels;
  return channels.with(0, { ...channels[0], ...holdUntil(channels[0], end) });
}
