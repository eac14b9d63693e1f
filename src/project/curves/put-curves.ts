import { type Address, ANGLE_ORDER, channelsOf, findChannel, sameAxis } from '../keys/channels.ts';
import type { Channel, Target } from '../project.ts';
import type { Curve } from './curve.ts';

const rankOf = (target: Target): number =>
  target.property === 'angle' ? ANGLE_ORDER.findIndex((axis) => sameAxis(axis, target.axis)) : -1;

/** Where a new channel goes among its joint's: last, unless `ANGLE_ORDER` puts it before one and it has only such angles. */
export function placeFor(own: readonly Target[], target: Target): number {
  const ranks = [target, ...own.filter(({ property }) => property === 'angle')].map(rankOf);
  const isPlain = !ranks.includes(-1) && new Set(ranks).size === ranks.length;
  const later = own.findIndex((other) => rankOf(other) > ranks[0]);
  return isPlain && later >= 0 ? later : own.length;
}

/** An address, and what makes its new curve from the one that it has, if any. */
export type CurveChange = readonly [address: Address, change: (before: Curve | undefined) => Curve];

/** Makes the changes in turn, adding channels as needed. */
export function putCurves(before: readonly Channel[], changes: readonly CurveChange[]): Channel[] {
  const channels = [...before];
  const grown = new Map<number, readonly number[]>();
  for (const [address, change] of changes) {
    const { nth, ...target } = address;
    const places = grown.get(target.joint) ?? channelsOf(before, target.joint);
    const index = findChannel(channels, address, places);
    const channel = { ...target, curve: change(channels[index]?.curve) };
    if (index >= 0) {
      channels[index] = channel;
      continue;
    }
    // Only the order within a joint matters, so the others' channels stay where they are.
    const own = places.map((place) => channels[place]);
    const more = [...places, channels.length];
    for (const [n, one] of own.toSpliced(placeFor(own, target), 0, channel).entries())
      channels[more[n]] = one;
    grown.set(target.joint, more);
  }
  return channels;
}
