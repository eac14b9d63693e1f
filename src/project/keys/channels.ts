import type { Joint, Vec3 } from '../../rig/rig.ts';
import { indicesByJoint } from '../by-joint.ts';
import { sampleCurve } from '../curves/compile-curve.ts';
import { type Curve, endOf } from '../curves/curve.ts';
import type { Channel, ProjectClip, Target } from '../project.ts';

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

/** Those of `values` whose addresses are not among `others`. */
export function excluding(values: readonly ChannelValue[], others: readonly Address[]): ChannelValue[] {
  const ofJoint = indicesByJoint(others);
  return values.filter((value) => !ofJoint[value.joint]?.some((index) => sameAddress(others[index], value)));
}

/** The indices of a joint's channels. The list must never change once it has been given here. */
export const channelsOf = (channels: readonly Channel[], joint: number): readonly number[] =>
  indicesByJoint(channels)[joint] ?? [];

/** An index into `channels`, or -1. `own` are the indices of the joint's. */
export function findChannel(
  channels: readonly Channel[],
  address: Address,
  own = channelsOf(channels, address.joint),
): number {
  let skip = address.nth ?? 0;
  return own.find((index) => sameTarget(channels[index], address) && skip-- === 0) ?? -1;
}

/** The channels that a joint has, in order. */
export function addressesOf({ channels }: ProjectClip, joint: number): Address[] {
  return channelsOf(channels, joint)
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
