import { memoize } from '../../rig/memoize.ts';
import { alignRotations } from '../curves/compile-curve.ts';
import { type Curve, endOf, keyFrom, timeBeside } from '../curves/curve.ts';
import type { ProjectClip } from '../project.ts';
import { type Address, addressesOf, changeCurves, channelsOf, sameAddress } from './channels.ts';

/** A curve of a clip: an index into its channels, or `CAMERA`. */
export type Lane = number;
export const CAMERA: Lane = -1;

export function lanesOf({ channels, camera }: ProjectClip): Lane[] {
  return camera ? [CAMERA, ...channels.keys()] : [...channels.keys()];
}

export function hasSameLanes(a: ProjectClip, b: ProjectClip): boolean {
  const isAsLong = a.channels.length === b.channels.length && !a.camera === !b.camera;
  return isAsLong && a.channels.every((channel, lane) => sameAddress(channel, b.channels[lane]));
}

export function curveOf(clip: ProjectClip, lane: Lane): Curve {
  return lane === CAMERA ? (clip.camera as Curve) : clip.channels[lane].curve;
}

/** What a channel drives, in terms that hold in other clips. */
export function addressOf(clip: ProjectClip, lane: Lane): Address {
  const { joint } = clip.channels[lane];
  return addressesOf(clip, joint)[channelsOf(clip.channels, joint).indexOf(lane)];
}

const aligned = memoize(alignRotations);

/** The lane's curve as it plays, which is the one to draw and to shape: q and -q are the same rotation. */
export function shapeOf(clip: ProjectClip, lane: Lane): Curve {
  const curve = curveOf(clip, lane);
  return isRotation(clip, lane) ? aligned(curve) : curve;
}

export const isRotation = (clip: ProjectClip, lane: Lane): boolean =>
  clip.channels[lane]?.property === 'rotation';

/** Replaces curves, drops those for which `change` gives undefined, and lengthens the clip to its keys. */
export function changeLanes(
  clip: ProjectClip,
  change: (curve: Curve, lane: Lane) => Curve | undefined,
): ProjectClip {
  const changed = changeCurves(clip, ({ curve }, lane) => change(curve, lane));
  const { camera: before, ...rest } = changed;
  const camera = before && change(before, CAMERA);
  if (camera === before) return changed;
  return camera ? { ...rest, camera, duration: Math.max(rest.duration, endOf(camera)) } : rest;
}

/** The time of the lanes' nearest key strictly before (-1) or after (1) `time`; infinite when there is none. */
export function keyBeside(clip: ProjectClip, lanes: readonly Lane[], time: number, way: -1 | 1): number {
  return timeBeside(
    lanes.map((lane) => curveOf(clip, lane)),
    time,
    way,
  );
}

/** The time of the lanes' key nearest to `time`, if one lies within `tolerance` seconds. */
export function keyNear(
  clip: ProjectClip,
  lanes: readonly Lane[],
  time: number,
  tolerance: number,
): number | undefined {
  let best = Infinity;
  for (const lane of lanes) {
    const curve = curveOf(clip, lane);
    const key = keyFrom(curve, time);
    for (const near of [curve.times[key - 1], curve.times[key]]) {
      if (Math.abs(near - time) < Math.abs(best - time)) best = near;
    }
  }
  return Math.abs(best - time) <= tolerance ? best : undefined;
}
