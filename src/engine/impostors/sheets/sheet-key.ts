// A key names a sheet among its model's: a clip, a size class, and a direction as a ring of equal pitch and a yaw in
// that ring. The GPU's twin is shaders/engine/impostors/sheet.wgsl.
import type { Vec3 } from '../../../rig/rig.ts';
import { FRAME } from '../../frame-data.ts';
import { ANIMATION_WORDS, clipOf, mainLayer } from '../../members/layers.ts';
import type { MemberInView } from '../../members/member-in-view.ts';
import { LARGEST_SPECK, OFF_BORDER, SIZE_CLASSES, sizeClassOf } from '../size-classes.ts';

export const NO_KEY = -1;
const NEAREST = 0.5 - OFF_BORDER;
const QUARTER_TURN = Math.PI / 2;

/** `clip` is -1 for the rest pose. The key is that of the ring's first yaw, and the others follow it. */
export const ringKey = (clip: number, sizeClass: number, ring: number): number =>
  ((clip + 1) << 19) | (sizeClass << 15) | (ring << 8);
export const ringKeyOf = (key: number): number => key & ~0xff;
export const clipOfKey = (key: number): number => (key >> 19) - 1;
export const classOfKey = (key: number): number => (key >> 15) & 15;
const ringOfKey = (key: number): number => (key >> 8) & 127;

/** `pitch` is in radians. `rounding`, from 0 to 1, counts only for specks. */
export function ringAt(sizeClass: number, pitch: number, rounding: number): number {
  const { quarter } = SIZE_CLASSES[sizeClass];
  const ring = Math.floor(
    quarter * (1 + pitch / QUARTER_TURN) + (sizeClass <= LARGEST_SPECK ? rounding : NEAREST),
  );
  return Math.max(0, Math.min(ring, 2 * quarter));
}

/** From 0 to 1, and in no pattern from member to member. */
function scramble(member: number, factor: number): number {
  const mixed = Math.imul(member, 2654435769);
  return (Math.imul(mixed ^ (mixed >>> 15), factor) >>> 22) / 1024;
}

/** In the ring of a key. */
export function yawCount(key: number): number {
  const { quarter } = SIZE_CLASSES[classOfKey(key)];
  const ring = ringOfKey(key);
  return Math.max(1, Math.min(6 * Math.min(ring, 2 * quarter - ring), 4 * quarter));
}

/** The direction from which a sheet's figure is seen, in radians: above the horizon, and round from +Z. */
export function directionOfKey(key: number): { pitch: number; yaw: number } {
  return {
    pitch: (ringOfKey(key) / SIZE_CLASSES[classOfKey(key)].quarter - 1) * QUARTER_TURN,
    yaw: (2 * Math.PI * (key & 0xff)) / yawCount(key),
  };
}

/** A model at rest. */
export interface RestFigure {
  readonly middle: Vec3;
  readonly size: number;
}

/** The key of the sheet that could stand in for the selected member. */
export function sheetKeyOf(seen: MemberInView, { middle, size }: RestFigure): number {
  const { crowd, point, view, time } = seen;
  const pixels = size * seen.pixelsAt(seen.place(middle));
  if (!(pixels < SIZE_CLASSES[SIZE_CLASSES.length - 1].pixels)) return NO_KEY;
  const sizeClass = sizeClassOf(pixels);
  const { records } = crowd.clips;
  const at = seen.member * ANIMATION_WORDS;
  let clip: number | undefined = -1;
  if (records.count > 0) {
    const isSpeck = sizeClass <= LARGEST_SPECK;
    const word = mainLayer(records, at, time, isSpeck ? 0 : 0.999);
    if (word === 0) return NO_KEY;
    const { mover } = crowd.placement;
    clip = mover ? mover.impostorClip(seen.member, clipOf(word), time, isSpeck) : clipOf(word);
    if (clip === undefined) return NO_KEY;
  }
  for (let axis = 0; axis < 3; axis++)
    point[axis] = -(view[FRAME.perspective] ? point[axis] : view[FRAME.forward + axis]);
  seen.toModel();
  const pitch = Math.atan(point[1] / Math.sqrt(point[0] * point[0] + point[2] * point[2]));
  if (!Number.isFinite(point[0] + point[2] + pitch)) return NO_KEY;
  const key = ringKey(clip, sizeClass, ringAt(sizeClass, pitch, scramble(seen.member, 2246822519)));
  const yaws = yawCount(key);
  const rounding = sizeClass <= LARGEST_SPECK ? scramble(seen.member, 3266489917) : NEAREST;
  return key | (Math.floor(yaws * (1 + Math.atan2(point[0], point[2]) / (2 * Math.PI)) + rounding) % yaws);
}
