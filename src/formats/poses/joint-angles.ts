import { quatd, vec3d } from 'wgpu-matrix';
import type { Track } from '../../rig/clip.ts';
import type { Joint, Vec3 } from '../../rig/rig.ts';
import { curveTimes } from '../../rig/sample/curve-times.ts';
import { rotationCurve } from '../../rig/sample/curves.ts';
import { sampleTrack } from '../../rig/sample/sample-track.ts';
import { RotationFollower, STRIDE } from './follow-rotation.ts';

/** 1 or -1 for an angle track along or against the axis, and 0 for any other track. */
function alignment(track: Track, axis: Vec3): number {
  if (track.property !== 'angle') return 0;
  const cosine = vec3d.dot(vec3d.normalize([...track.axis]), vec3d.normalize([...axis]));
  return Math.abs(cosine) > 1 - 1e-9 ? Math.sign(cosine) : 0;
}

/** For each axis, the tracks that add up to its angle, taken in order. Those that find no place are left out. */
function assign(tracks: readonly Track[], axes: readonly Vec3[]): Track[][] {
  const assigned = axes.map((): Track[] => []);
  let last = -1;
  for (const track of tracks) {
    const next = axes.findIndex((axis, i) => i > last && alignment(track, axis) !== 0);
    const staysOnLast = last >= 0 && alignment(track, axes[last]) !== 0;
    const place = staysOnLast && next !== last + 1 ? last : next;
    if (place < 0) continue;
    assigned[place].push(track);
    last = place;
  }
  return assigned;
}

/**
 * For each of the rising `times`, the degrees about each axis that give the joint its rotation. Angle tracks on those
 * axes are read as they are. Any other rotation is followed from the start of the clip, so that spins add up.
 */
export function jointAngles(
  joint: Joint,
  tracks: readonly Track[],
  axes: readonly Vec3[],
  times: Float32Array,
): number[][] {
  const assigned = assign(tracks, axes);
  const value = new Float32Array(1);
  const read = (time: number): number[] =>
    assigned.map((own, i) =>
      own.reduce((sum, track) => sum + alignment(track, axes[i]) * sampleTrack(track, time, value)[0], 0),
    );
  const isIdle = (track: Track): boolean =>
    track.property === 'angle' && track.values.every((angle) => angle === 0);
  const placed = new Set(assigned.flat());
  if (tracks.every((track) => placed.has(track) || isIdle(track))) return Array.from(times, read);

  const curve = rotationCurve(joint, tracks);
  const way = curveTimes(curve, times[times.length - 1], STRIDE);
  const follower = new RotationFollower(joint.rotation, axes, read(0));
  const rotation = quatd.create();
  let passed = 0;
  return Array.from(times, (time) => {
    for (; way[passed] < time; passed++) follower.moveTo(curve.at(way[passed], rotation));
    follower.moveTo(curve.at(time, rotation));
    return follower.degrees;
  });
}
