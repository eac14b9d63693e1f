import { memoize } from '../rig/memoize.ts';
import type { Joint } from '../rig/rig.ts';
import { type ChannelValue, channelsOf, restValue } from './channels.ts';
import { type Curve, EASES, keyFrom, sameNumbers } from './curve.ts';
import { setKey } from './key-edits.ts';
import type { ProjectClip } from './project.ts';
import { type CurveChange, putCurves } from './put-curves.ts';

/**
 * Gives what a new channel starts from, so that poses keyed before it stay as they were: the rest value at the
 * joint's other keys or, if it has none, at the clip's key before `time`.
 */
function restingCurves(
  { channels, ease }: ProjectClip,
  time: number,
): (joint: number, rest: readonly number[]) => Curve | undefined {
  let latest: number | undefined;
  const timesOf = memoize((joint: number) => {
    const lists = new Set(channelsOf(channels, joint).map((index) => channels[index].curve.times));
    return Float32Array.from(new Set([...lists].flatMap((times) => [...times]))).sort();
  });
  return (joint, rest) => {
    const times = timesOf(joint);
    if (times.length === 0) {
      latest ??= channels.reduce(
        (last, { curve }) => Math.max(last, curve.times[keyFrom(curve, time) - 1] ?? 0),
        0,
      );
      return time > 0 ? setKey(undefined, latest, rest, ease) : undefined;
    }
    const values = new Float32Array(times.length * rest.length).map((_, i) => rest[i % rest.length]);
    return { times, values, eases: new Uint8Array(times.length).fill(EASES.indexOf(ease)) };
  };
}

/** Keys each value at `time`, adding channels and lengthening the clip as needed. */
export function keyValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  values: readonly ChannelValue[],
): ProjectClip {
  if (values.length === 0) return clip;
  const restingCurve = restingCurves(clip, time);
  let last: { before?: Float32Array; after: Float32Array } | undefined;
  const changes = values.map(
    ({ value, ...address }): CurveChange => [
      address,
      (before = restingCurve(address.joint, restValue(joints, address))) => {
        // Channels that are keyed together share their times.
        const isAlike = before && last?.before && sameNumbers(before.times, last.before);
        const curve = setKey(before, time, value, clip.ease, isAlike ? last?.after : undefined);
        last = { before: before?.times, after: curve.times };
        return curve;
      },
    ],
  );
  return { ...clip, channels: putCurves(clip.channels, changes), duration: Math.max(clip.duration, time) };
}
