import { type Track, valueSize } from '../clip.ts';
import type { Rig } from '../rig.ts';

/** The least and greatest value of each component. */
export interface Range {
  readonly min: number[];
  readonly max: number[];
}

/** What a joint can do, in any clip or blend of clips. */
export interface JointRange {
  readonly translation: Range;
  readonly scale: Range;
  readonly weights: Range;
  turns: boolean;
}

function rangeOf(track: Track): Range {
  const { interpolation, times, values } = track;
  const size = valueSize(track);
  const min = new Array<number>(size).fill(Infinity);
  const max = new Array<number>(size).fill(-Infinity);
  const include = (i: number, value: number): void => {
    min[i] = Math.min(min[i], value);
    max[i] = Math.max(max[i], value);
  };
  for (let key = 0; key < times.length; key++) {
    for (let i = 0; i < size; i++) {
      if (interpolation !== 'cubic') {
        include(i, values[key * size + i]);
        continue;
      }
      // A cubic overshoots its keys, but stays among its Bézier control points.
      const at = (3 * key + 1) * size + i;
      include(i, values[at]);
      if (key > 0) include(i, values[at] - (values[at - size] * (times[key] - times[key - 1])) / 3);
      if (key < times.length - 1)
        include(i, values[at] + (values[at + size] * (times[key + 1] - times[key])) / 3);
    }
  }
  return { min, max };
}

/** `known` keeps the range of each track from one call to the next. */
export function jointRanges({ joints, clips }: Rig, known = new WeakMap<Track, Range>()): JointRange[] {
  const exactly = (value: readonly number[] = []): Range => ({ min: [...value], max: [...value] });
  const ranges = joints.map(({ translation, scale, weights }) => ({
    translation: exactly(translation),
    scale: exactly(scale),
    weights: exactly(weights),
    turns: false,
  }));
  for (const track of clips.flatMap((clip) => clip.tracks)) {
    if (track.property === 'rotation' || track.property === 'angle') ranges[track.joint].turns = true;
    else {
      const { min, max } = ranges[track.joint][track.property];
      const range = known.get(track) ?? rangeOf(track);
      known.set(track, range);
      for (let i = 0; i < min.length; i++) {
        min[i] = Math.min(min[i], range.min[i]);
        max[i] = Math.max(max[i], range.max[i]);
      }
    }
  }
  return ranges;
}

/** The ranges with every morph weight free to go from 0 to 1, as a member's own may. */
export function withAnyWeights(ranges: readonly JointRange[]): JointRange[] {
  return ranges.map(({ weights: { min, max }, ...others }) => ({
    ...others,
    weights: { min: min.map((low) => Math.min(low, 0)), max: max.map((high) => Math.max(high, 1)) },
  }));
}

/** Whether some joint can be scaled so far beyond its rest in `joints` that the rest pose says little about its shape. */
export function outgrows(joints: Rig['joints'], ranges: readonly JointRange[]): boolean {
  return ranges.some(({ scale: { min, max } }, joint) =>
    joints[joint].scale.some((rest, axis) => Math.max(-min[axis], max[axis]) > 2 * Math.abs(rest)),
  );
}
