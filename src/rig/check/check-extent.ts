// A number can be finite and still be too large to work with: its square, or its product with a scale, is not.

import type { Track } from '../clip.ts';
import { RigstageError } from '../error.ts';
import { memoize } from '../memoize.ts';
import type { Mesh, MorphTarget, Rig, Skin } from '../rig.ts';
import { type ArrayChecker, exactMagnitude } from './check-arrays.ts';

/** `value` bounds coordinates, scales, angles and morph weights. Its square is well within 32 bits. */
export const RIG_EXTENT = { value: 1e15, seconds: 1e9 } as const;

/** How far a cubic strays from its keys, at most, for each unit of slope at both ends and each second between them. */
const OVERSHOOT = 0.25;

function refuse(cause: string, found: number, kind: keyof typeof RIG_EXTENT = 'value'): never {
  const [number, most] = [found, RIG_EXTENT[kind]].map((each) => each.toExponential(0).replace('+', ''));
  throw new RigstageError('too-large', `${cause} ${number}, and the limit is ${most}. Scale it down.`);
}

function largestOf(values: readonly number[] = []): number {
  let most = 0;
  for (const value of values) most = Math.max(most, Math.abs(value));
  return most;
}

function cubicPeak({ times, values }: Track): number {
  const size = values.length / times.length / 3;
  let peak = 0;
  for (let key = 0; key < times.length; key++) {
    const next = Math.min(key + 1, times.length - 1);
    for (let i = 0; i < size; i++) {
      const from = (3 * key + 1) * size + i;
      const to = (3 * next + 1) * size + i;
      const slope = Math.max(Math.abs(values[from + size]), Math.abs(values[to - size]));
      const end = Math.max(Math.abs(values[from]), Math.abs(values[to]));
      peak = Math.max(peak, end + OVERSHOOT * slope * (times[next] - times[key]));
    }
  }
  return peak;
}

/** No less than the magnitude of any value that the track takes. */
function peakOf(track: Track, arrays: ArrayChecker): number {
  if (track.interpolation === 'cubic') return arrays.findOnce(track, cubicPeak);
  // Scales multiply down the hierarchy, so theirs must be exact.
  return track.property === 'scale' ? exactMagnitude(track.values) : arrays.magnitude(track.values);
}

/** For each joint, a bound on the magnitude that each property has at rest or in any clip. */
export type Peaks = Record<'translation' | 'scale' | 'weights', number[]>;

function findPeaks({ joints, clips }: Rig, arrays: ArrayChecker, least?: Peaks): Peaks {
  const atRest = (property: keyof Peaks): number[] =>
    joints.map((joint, i) => Math.max(largestOf(joint[property]), least ? least[property][i] : 0));
  const peaks = { translation: atRest('translation'), scale: atRest('scale'), weights: atRest('weights') };
  for (const [i, { name, duration, tracks }] of clips.entries()) {
    const place = `clips[${i}] ("${name}")`;
    if (duration > RIG_EXTENT.seconds) refuse(`${place} has a length in seconds of`, duration, 'seconds');
    for (const track of tracks) {
      const { joint, property, times } = track;
      const time = Math.max(-times[0], times[times.length - 1]);
      if (time > RIG_EXTENT.seconds) refuse(`${place} has a key whose time in seconds is`, time, 'seconds');
      const peak = peakOf(track, arrays);
      if (peak > RIG_EXTENT.value)
        refuse(`${place} takes the ${property} of joints[${joint}] ("${joints[joint].name}") to`, peak);
      if (property !== 'angle' && property !== 'rotation')
        peaks[property][joint] = Math.max(peaks[property][joint], peak);
    }
  }
  return peaks;
}

/**
 * Throws `'too-large'` if a rig, which is otherwise valid, could exceed `RIG_EXTENT` in any pose. `order` has parents
 * first. `least` stands for tracks that are left out of the rig: it is what an earlier check of them gave.
 */
export function checkExtent(rig: Rig, order: readonly number[], arrays: ArrayChecker, least?: Peaks): Peaks {
  const { joints, parts } = rig;
  const peaks = findPeaks(rig, arrays, least);
  // In the model's space: the most that each joint is scaled by, and is away from the origin.
  const [scales, distances] = [new Float64Array(joints.length), new Float64Array(joints.length)];
  for (const i of order) {
    const { name, parent, rotation } = joints[i];
    const above = parent < 0 ? 1 : scales[parent];
    scales[i] = above * peaks.scale[i];
    distances[i] = (parent < 0 ? 0 : distances[parent]) + above * peaks.translation[i];
    const scale = Math.max(scales[i], peaks.scale[i]);
    const distance = Math.max(distances[i], peaks.translation[i]);
    if (scale > RIG_EXTENT.value)
      refuse(`joints[${i}] ("${name}") is scaled, with the joints above it, by`, scale);
    if (distance > RIG_EXTENT.value) refuse(`joints[${i}] ("${name}") is moved to a coordinate of`, distance);
    if (largestOf(rotation) > RIG_EXTENT.value)
      refuse(`joints[${i}] ("${name}") has a rotation of length`, largestOf(rotation));
    if (peaks.weights[i] > RIG_EXTENT.value)
      refuse(`joints[${i}] ("${name}") has a morph weight of`, peaks.weights[i]);
  }

  /** The most that a skin scales its mesh by, and moves it. */
  const measureSkin = memoize(({ joints: bound, inverseBinds }: Skin): [scale: number, distance: number] => {
    let [scale, distance] = [0, 0];
    for (const [bind, joint] of bound.entries()) {
      for (let i = 0; i < 16; i++) {
        const placed = scales[joint] * Math.abs(inverseBinds[16 * bind + i]);
        if (i < 12) scale = Math.max(scale, placed);
        else distance = Math.max(distance, distances[joint] + placed);
      }
    }
    return [scale, distance];
  });
  const measureMesh = ({ positions }: Mesh): number => arrays.magnitude(positions);
  const measureTargets = (targets: readonly MorphTarget[]): number =>
    targets.reduce((sum, { positions }) => sum + (positions ? arrays.magnitude(positions) : 0), 0);
  for (const [i, { joint, mesh, skin }] of parts.entries()) {
    const morphed = mesh.targets ? arrays.findOnce(mesh.targets, measureTargets) : 0;
    const rest = arrays.findOnce(mesh, measureMesh);
    const size = rest + morphed * Math.max(peaks.weights[joint], 1);
    const [scale, distance] = skin ? measureSkin(skin) : [scales[joint], distances[joint]];
    const extent = Math.max(size, scale, distance + scale * size);
    if (extent <= RIG_EXTENT.value) continue;
    const cause =
      size > RIG_EXTENT.value ? 'has a vertex at' : `is taken by its ${skin ? 'skin' : 'joint'} to`;
    refuse(`parts[${i}], on joints[${joint}] ("${joints[joint].name}"), ${cause} a coordinate of`, extent);
  }
  return peaks;
}
