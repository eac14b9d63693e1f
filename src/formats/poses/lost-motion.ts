import { quatd } from 'wgpu-matrix';
import type { Clip, Track } from '../../rig/clip.ts';
import { nameJoints } from '../../rig/names.ts';
import type { Rig } from '../../rig/rig.ts';
import { curveTimes } from '../../rig/sample/curve-times.ts';
import {
  type Curve,
  degreesBetween,
  isRotationTrack,
  rotationCurve,
  rotationTracksByJoint,
  trackCurve,
} from '../../rig/sample/curves.ts';

/** Degrees: well above what rounding a few columns to a tenth can add up to. */
const NOTICEABLE = 0.5;

/** Those times, and two between each pair: an easing agrees with a straight line at its middle. */
function* probes(times: readonly number[]): Generator<number> {
  for (let i = 1; i < times.length; i++) {
    for (const share of [0.25, 0.75, 1]) yield times[i - 1] + share * (times[i] - times[i - 1]);
  }
}

function differs(a: Curve, b: Curve, times: Iterable<number>): boolean {
  const [first, second] = [quatd.create(), quatd.create()];
  for (const time of times)
    if (degreesBetween(a.at(time, first), b.at(time, second)) > NOTICEABLE) return true;
  return false;
}

function leavesRest(track: Track, { joints }: Rig): boolean {
  if (track.property === 'angle') return false;
  const rest = joints[track.joint][track.property] ?? [];
  const slack = 1e-4 * Math.max(Math.hypot(...rest), 1e-2);
  const [curve, value] = [trackCurve(track), new Float64Array(rest.length)];
  return track.times.some((time) =>
    curve.at(time, value).some((each, i) => Math.abs(each - rest[i]) > slack),
  );
}

/** Plays `written`, the clip that the rows give back, beside the real one, and tells how they differ. */
export function describeLostMotion(rig: Rig, clip: Clip, written: Clip, rowTimes: Float32Array): string[] {
  const [real, kept] = [rotationTracksByJoint(clip.tracks), rotationTracksByJoint(written.tracks)];
  const [unmapped, offAxis, betweenRows]: number[][] = [[], [], []];
  for (const joint of new Set([...real.keys(), ...kept.keys()])) {
    const [a, b] = [real, kept].map((turns) => rotationCurve(rig.joints[joint], turns.get(joint) ?? []));
    if (differs(a, b, rowTimes)) (kept.has(joint) ? offAxis : unmapped).push(joint);
    else if (differs(a, b, probes(curveTimes(a, clip.duration, 90))))
      (kept.has(joint) ? betweenRows : unmapped).push(joint);
  }
  const moved = clip.tracks
    .filter((track) => !isRotationTrack(track) && leavesRest(track, rig))
    .map(({ joint }) => joint);
  const losses: [joints: number[], words: string][] = [
    [unmapped, 'The map has no column for these joints, so their turns are left out'],
    [
      offAxis,
      'These joints turn in ways that their columns cannot hold. Give each a column of its own for each axis',
    ],
    [
      betweenRows,
      'Rows blend evenly, so easing, steps and keys between rows are lost. Fewer seconds a row would keep more of',
    ],
    [moved, 'Rows hold only angles, so moving, scaling and morphing are left out for'],
  ];
  return losses.flatMap(([joints, words]) =>
    joints.length > 0 ? `${words}: ${nameJoints(rig.joints, joints)}.` : [],
  );
}
