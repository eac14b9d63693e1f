import type { Joint } from '../../rig/rig.ts';
import { sameNumbers } from '../curves/curve.ts';
import { type CurveChange, putCurves } from '../curves/put-curves.ts';
import type { ProjectClip } from '../project.ts';
import { type ChannelValue, restValue, valueAt } from './channels.ts';
import { type Fade, fadeIntoCurve, fadeTimes } from './fade-edit.ts';
import { setKey } from './key-edits.ts';
import { createPosePreserver } from './preserve-poses.ts';

/**
 * Keys each value at `time`, adding channels and lengthening the clip as needed. The clip's other poses stay as they
 * are, except those that `fade` reaches.
 */
export function keyValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  values: readonly ChannelValue[],
  fade?: Fade,
): ProjectClip {
  if (values.length === 0) return clip;
  const keepPoses = createPosePreserver(clip.channels);
  const firstPose = clip.channels.reduce((first, { curve }) => Math.min(first, curve.times[0]), Infinity);
  // A new channel starts from rest: in the clip's first pose or, if it is the first to be keyed, at 0.
  const start = firstPose < Infinity ? firstPose : 0;
  const faded = fade && fadeTimes(fade, time);
  let last: { before: Float32Array; after: Float32Array } | undefined;
  const changes = values.map(
    ({ value, ...address }): CurveChange => [
      address,
      (before = setKey(undefined, start, restValue(joints, address), clip.ease)) => {
        const isRotation = address.property === 'rotation';
        if (faded && valueAt(joints, clip, address, time).some((number, i) => number !== value[i])) {
          const curve = fadeIntoCurve(joints, before, { ...address, value }, time, faded, fade);
          return keepPoses(before, curve, [faded[0], faded[faded.length - 1]], isRotation);
        }
        // Channels that are keyed together share their times.
        const isAlike = last && sameNumbers(before.times, last.before);
        const curve = setKey(before, time, value, clip.ease, isAlike ? last?.after : undefined);
        last = { before: before.times, after: curve.times };
        return keepPoses(before, curve, [time, time], isRotation);
      },
    ],
  );
  return { ...clip, channels: putCurves(clip.channels, changes), duration: Math.max(clip.duration, time) };
}
