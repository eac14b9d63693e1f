import { memoize } from '../rig/memoize.ts';
import type { Joint, Vec3 } from '../rig/rig.ts';
import { sampleCurve } from './compile-curve.ts';
import { type Curve, EASES, endOf, keyFrom, sameNumbers } from './curve.ts';
import { setKey } from './key-edits.ts';
import type { Channel, ProjectClip, Target } from './project.ts';

export const AXES = { x: [1, 0, 0], y: [0, 1, 0], z: [0, 0, 1] } as const satisfies Record<string, Vec3>;
/** The order in which a joint's angles apply, unless a file said otherwise. */
export const ANGLE_ORDER: readonly Vec3[] = [AXES.y, AXES.x, AXES.z];

/** A channel of a clip, which need not exist yet. `nth` counts a joint's earlier angles about the same axis. */
export type Address = Target & { readonly nth?: number };
export type ChannelValue = Address & { readonly value: readonly number[] };

export const sameAxis = (a: Vec3, b: Vec3): boolean => a[0] === b[0] && a[1] === b[1] && a[2] === b[2];

function sameTarget(a: Target, b: Target): boolean {
  if (a.joint !== b.joint || a.property !== b.property) return false;
  return a.property !== 'angle' || b.property !== 'angle' || sameAxis(a.axis, b.axis);
}

export const sameAddress = (a: Address, b: Address): boolean =>
  sameTarget(a, b) && (a.nth ?? 0) === (b.nth ?? 0);

/** For each joint that has any, the indices of its channels. */
const channelsByJoint = memoize((channels: readonly Channel[]) => {
  const lists: number[][] = [];
  channels.forEach(({ joint }, index) => {
    lists[joint] ??= [];
    lists[joint].push(index);
  });
  return lists;
});

/** An index into `channels`, or -1. */
export function findChannel(channels: readonly Channel[], address: Address): number {
  let skip = address.nth ?? 0;
  const own = channelsByJoint(channels)[address.joint];
  return own?.find((index) => sameTarget(channels[index], address) && skip-- === 0) ?? -1;
}

/** The channels that a joint has, in order. */
export function addressesOf({ channels }: ProjectClip, joint: number): Address[] {
  return (channelsByJoint(channels)[joint] ?? [])
    .map((index) => channels[index])
    .map(({ curve, ...target }, i, own) => ({
      ...target,
      nth: own.slice(0, i).filter((earlier) => sameTarget(earlier, target)).length,
    }));
}

export function restValue(joints: readonly Joint[], { joint, property }: Target): readonly number[] {
  return property === 'angle' ? [0] : (joints[joint][property] ?? []);
}

/** What a channel gives at `time`; the joint's rest value if the clip has no such channel. */
export function valueAt(
  joints: readonly Joint[],
  { channels }: ProjectClip,
  address: Address,
  time: number,
): readonly number[] {
  const channel = channels[findChannel(channels, address)];
  if (!channel) return restValue(joints, address);
  return sampleCurve(channel.curve, time, address.property === 'rotation');
}

/** The time of the clip's last key of a joint. Undefined when it has none. */
export function lastKeyTime({ channels }: ProjectClip): number | undefined {
  if (channels.length === 0) return undefined;
  return channels.reduce((last, { curve }) => Math.max(last, endOf(curve)), 0);
}

/**
 * What a new channel starts from, so that poses keyed before it stay as they were: the rest value at the joint's
 * other keys or, if it has none, at the clip's key before `time`.
 */
function restingCurve(
  { channels, ease }: ProjectClip,
  joint: number,
  rest: readonly number[],
  time: number,
): Curve | undefined {
  const own = channels.filter((channel) => channel.joint === joint);
  const times = Float32Array.from(new Set(own.flatMap(({ curve }) => [...curve.times]))).sort();
  if (times.length === 0) {
    const before = channels.map(({ curve }) => curve.times[keyFrom(curve, time) - 1] ?? 0);
    const latest = before.reduce((a, b) => Math.max(a, b), 0);
    return time > 0 ? setKey(undefined, latest, rest, ease) : undefined;
  }
  const values = new Float32Array(times.length * rest.length).map((_, i) => rest[i % rest.length]);
  return { times, values, eases: new Uint8Array(times.length).fill(EASES.indexOf(ease)) };
}

const rankOf = (target: Target): number =>
  target.property === 'angle' ? ANGLE_ORDER.findIndex((axis) => sameAxis(axis, target.axis)) : -1;

/** Where a new channel goes: last, unless `ANGLE_ORDER` puts it before one of a joint that has only such angles. */
export function placeFor(targets: readonly Target[], target: Target): number {
  const isOwn = (other: Target): boolean => other.joint === target.joint && other.property === 'angle';
  const ranks = [target, ...targets.filter(isOwn)].map(rankOf);
  const isPlain = !ranks.includes(-1) && new Set(ranks).size === ranks.length;
  const later = targets.findIndex((other) => isOwn(other) && rankOf(other) > ranks[0]);
  return isPlain && later >= 0 ? later : targets.length;
}

/** Keys each value at `time`, adding channels and lengthening the clip as needed. */
export function keyValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  values: readonly ChannelValue[],
): ProjectClip {
  if (values.length === 0) return clip;
  const channels = [...clip.channels];
  // What `findChannel` is given must never change.
  let order = clip.channels;
  let last: { before?: Float32Array; after: Float32Array } | undefined;
  for (const { value, nth, ...target } of values) {
    const index = findChannel(order, { ...target, nth });
    const before =
      channels[index]?.curve ?? restingCurve(clip, target.joint, restValue(joints, target), time);
    // Channels that are keyed together share their times.
    const isAlike = before && last?.before && sameNumbers(before.times, last.before);
    const curve = setKey(before, time, value, clip.ease, isAlike ? last?.after : undefined);
    last = { before: before?.times, after: curve.times };
    if (index >= 0) channels[index] = { ...target, curve };
    else {
      channels.splice(placeFor(channels, target), 0, { ...target, curve });
      order = [...channels];
    }
  }
  return { ...clip, channels, duration: Math.max(clip.duration, time) };
}

/** What the joints' channels give at `time`. A joint with none gives an angle of 0, so that it can be keyed. */
export function poseValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  chosen: Iterable<number> = joints.keys(),
): ChannelValue[] {
  return [...chosen].flatMap((joint) => {
    const own = addressesOf(clip, joint);
    if (own.length === 0) own.push({ joint, property: 'angle', axis: AXES.z });
    return own.map((address) => ({ ...address, value: valueAt(joints, clip, address, time) }));
  });
}

/** Replaces curves, drops the channels for which `change` gives undefined, and lengthens the clip to its keys. */
export function changeCurves(
  clip: ProjectClip,
  change: (channel: Channel, index: number) => Curve | undefined,
): ProjectClip {
  const channels = clip.channels.flatMap((channel, index) => {
    const curve = change(channel, index);
    if (!curve) return [];
    return curve === channel.curve ? channel : { ...channel, curve };
  });
  const isSame = channels.length === clip.channels.length && channels.every((c, i) => c === clip.channels[i]);
  if (isSame) return clip;
  return { ...clip, channels, duration: Math.max(clip.duration, lastKeyTime({ ...clip, channels }) ?? 0) };
}
