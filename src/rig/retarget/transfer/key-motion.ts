import { quat, vec3 } from 'wgpu-matrix';
import type { Keys, PropertyTrack } from '../../clip.ts';
import type { Joint } from '../../rig.ts';
import type { Motion } from '../kinematics/motion.ts';
import { isSteady, type Series } from '../kinematics/series.ts';

/** The rounding of 32-bit floats, after a chain of joints. */
const NOISE = 1e-5;
const AT_START = /* @__PURE__ */ new Float32Array(1);

/** Gives each key the sign of the one before, so that a curve editor shows no jumps. It changes `rotations`. */
function alignSigns(rotations: Series, first: Series): Series {
  for (let at = 0; at < rotations.length; at += 4) {
    const before = at === 0 ? first : rotations;
    const from = Math.max(at - 4, 0);
    const cosine =
      rotations[at] * before[from] +
      rotations[at + 1] * before[from + 1] +
      rotations[at + 2] * before[from + 2] +
      rotations[at + 3] * before[from + 3];
    if (cosine < 0) for (let i = at; i < at + 4; i++) rotations[i] = -rotations[i];
  }
  return rotations;
}

/** The tracks that give `joints` this motion. What stays as it is at rest gets none, and what holds still gets one key. */
export function keyMotion(
  joints: readonly Joint[],
  motion: Motion,
  changed: Record<'rotation' | 'translation', Iterable<number>>,
  { times, interpolation }: Pick<Keys, 'times' | 'interpolation'>,
): PropertyTrack[] {
  const tracks: PropertyTrack[] = [];
  const add = (
    joint: number,
    property: PropertyTrack['property'],
    values: Series,
    rest: Series,
    noise: number,
  ): void => {
    const size = rest.length;
    if (!isSteady(values, size, noise)) tracks.push({ joint, property, interpolation, times, values });
    else if (rest.some((value, i) => Math.abs(value - values[i]) > noise))
      tracks.push({ joint, property, interpolation, times: AT_START.slice(), values: values.slice(0, size) });
  };
  for (const joint of changed.rotation) {
    const rest = quat.normalize([...joints[joint].rotation]);
    add(joint, 'rotation', alignSigns(motion.rotationUnder(joints[joint].parent, joint), rest), rest, NOISE);
  }
  for (const joint of changed.translation) {
    const rest = Float32Array.from(joints[joint].translation);
    add(
      joint,
      'translation',
      motion.translationUnder(joints[joint].parent, joint),
      rest,
      NOISE * vec3.length(rest),
    );
  }
  return tracks.sort((a, b) => a.joint - b.joint);
}
