// A property of a joint as a function of time, whichever tracks shape it. Exports sample these.
import { quatd, vec3d } from 'wgpu-matrix';
import { type AngleTrack, type Track, valueSize } from '../clip.ts';
import type { Joint } from '../rig.ts';
import { sampleTrack } from './sample-track.ts';

export interface Curve {
  readonly tracks: readonly Track[];
  readonly isRotation: boolean;
  /** How many numbers make a value. */
  readonly size: number;
  /** Writes the value at `time` seconds into `out`, and gives that. */
  readonly at: (time: number, out: Float64Array) => Float64Array;
}

export function isRotationTrack({ property }: Track): boolean {
  return property === 'rotation' || property === 'angle';
}

/** For each joint that turns, its rotation and angle tracks in their order. */
export function rotationTracksByJoint(tracks: readonly Track[]): Map<number, Track[]> {
  const turns = new Map<number, Track[]>();
  for (const track of tracks.filter(isRotationTrack)) {
    if (!turns.get(track.joint)?.push(track)) turns.set(track.joint, [track]);
  }
  return turns;
}

export function trackCurve(track: Track): Curve {
  const value = new Float32Array(valueSize(track));
  const at: Curve['at'] = (time, out) => {
    out.set(sampleTrack(track, time, value));
    return out;
  };
  return { tracks: [track], isRotation: track.property === 'rotation', size: value.length, at };
}

/** The joint's whole rotation under its rotation and angle tracks, of which there may be none. */
export function rotationCurve(joint: Joint, tracks: readonly Track[]): Curve {
  const rest = quatd.normalize([...joint.rotation]);
  const base = tracks.find(({ property }) => property === 'rotation');
  const angles = tracks.filter((track): track is AngleTrack => track.property === 'angle');
  const axes = angles.map(({ axis }) => vec3d.normalize([...axis]));
  const [value, turn] = [new Float32Array(4), quatd.create()];
  const at: Curve['at'] = (time, out) => {
    quatd.copy(base ? sampleTrack(base, time, value) : rest, out);
    for (let i = 0; i < angles.length; i++) {
      const radians = (sampleTrack(angles[i], time, value)[0] * Math.PI) / 180;
      quatd.multiply(out, quatd.fromAxisAngle(axes[i], radians, turn), out);
    }
    return out;
  };
  return { tracks, isRotation: true, size: 4, at };
}

/** Degrees between two unit quaternions, the short way. It stays exact for small angles, as `acos` does not. */
export function degreesBetween(a: Float64Array, b: Float64Array): number {
  const sign = quatd.dot(a, b) < 0 ? -1 : 1;
  let squares = 0;
  for (let i = 0; i < 4; i++) squares += (a[i] - sign * b[i]) ** 2;
  return (4 * Math.asin(Math.sqrt(squares) / 2) * 180) / Math.PI;
}
