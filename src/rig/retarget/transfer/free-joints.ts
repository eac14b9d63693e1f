// Joints that have no role, such as a tail's or any of an animal's, follow their matches in more than rotation.
import { vec3 } from 'wgpu-matrix';
import type { Clip, Track } from '../../clip.ts';
import type { Rig } from '../../rig.ts';
import { AXES, snapToAxis } from '../kinematics/axes.ts';
import type { Motion } from '../kinematics/motion.ts';
import { isStill } from '../kinematics/sample-clip.ts';
import { add, invert, multiply, rotate, type Series, scaled, subtract } from '../kinematics/series.ts';
import type { Linkage } from './links.ts';

/** The joints that the clips move about. Keys that only restate a bone's length do not count. */
export function travellingJoints({ clips }: Rig): Set<number> {
  const firsts = new Map<number, Series>();
  const travelling = new Set<number>();
  for (const track of clips.flatMap(({ tracks }) =>
    tracks.filter(({ property }) => property === 'translation'),
  )) {
    const start = track.interpolation === 'cubic' ? 3 : 0;
    const value = track.values.subarray(start, start + 3);
    const first = firsts.get(track.joint) ?? value;
    firsts.set(track.joint, first);
    if (!isStill(track) || vec3.distance(first, value) > 1e-3 * vec3.length(value))
      travelling.add(track.joint);
  }
  return travelling;
}

/**
 * The local translations that take `joint` as far from its rest as the source's `from` goes from its own, times
 * `ratio`. That is measured from `anchor`, the joint of the source that the parent of `joint` follows, or -1.
 */
export function followTravel(
  { source, target }: Linkage,
  motion: Motion,
  joint: number,
  from: number,
  anchor: number,
  ratio: number,
): Series {
  const offsetIn = (one: Motion): Series => one.pointAt(anchor, one.position(from)).offset;
  const away = rotate(source.rotation(anchor), subtract(offsetIn(motion), offsetIn(source)));
  const { parent, translation } = target.joints[joint];
  const perUnit = target.scale(parent).map((factor) => (factor === 0 ? 0 : ratio / factor));
  return add(Float32Array.from(translation), scaled(rotate(invert(target.rotation(parent)), away), perUnit));
}

/** The clip's scale tracks on the matching joints, as multiples of the scale at rest, along the nearest axes. */
export function followScales(
  { source, target }: Linkage,
  { tracks }: Clip,
  matches: ReadonlyMap<number, number>,
): Track[] {
  return tracks.flatMap((track) => {
    const joint = matches.get(track.joint);
    if (track.property !== 'scale' || joint === undefined) return [];
    const [from, to] = [source.joints[track.joint].scale, target.joints[joint].scale];
    const relative = multiply(invert(source.rotation(track.joint)), target.rotation(joint));
    const axes = [0, 1, 2].map((i) => AXES.find((axis) => axis[i] === 1) as Series);
    const sources = axes.map((axis) => snapToAxis(rotate(relative, axis)).findIndex(Boolean));
    const values = track.values.map((_, at) => {
      const axis = sources[at % 3];
      return (track.values[at - (at % 3) + axis] * to[at % 3]) / (from[axis] || 1);
    });
    const scaledTrack = { ...track, joint, values };
    const start = track.interpolation === 'cubic' ? 3 : 0;
    const isAtRest =
      isStill(scaledTrack) &&
      to.every((factor, i) => Math.abs(values[start + i] - factor) <= 1e-4 * Math.abs(factor));
    return isAtRest ? [] : scaledTrack;
  });
}
