import {
  checkChoice,
  checkFields,
  checkLength,
  checkNumber,
  checkPositive,
  refuse,
} from '../../../rig/check/check-value.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import type { Path, PathOptions } from '../../../rig/threads/movement-options.ts';
import { isList, toFloats, toMemberFloats } from '../check-lists.ts';

/** A call of `follow` that has been checked. `index` is a member's place among those of the call. */
export interface FollowOrder {
  pathOf(index: number): Float32Array;
  /** Undefined if there are `seconds`. */
  speedOf(index: number): number | undefined;
  readonly seconds: number;
  readonly radius: number | undefined;
  readonly loop: boolean;
  /** The direction in the model's space to turn along the path, if any. */
  readonly face: Vec3 | false;
  readonly offsets: Float32Array | undefined;
  readonly distances: Float32Array | undefined;
}

const FIELDS = [
  'speed',
  'seconds',
  'radius',
  'loop',
  'face',
  'offsets',
  'distances',
  'first',
  'count',
  'members',
];
/** The squares of lengths must stay finite in 32 bits. */
const FARTHEST = 1e15;
/** Above this, a speed is not 0 in 32 bits. */
const SLOWEST = 1e-30;

function toPath(path: unknown, place: string): Float32Array {
  const floats = toFloats(path, place, -FARTHEST, FARTHEST);
  if (floats.length === 0 || floats.length % 3)
    refuse(`${place}.length`, '3 for each of one or more points', floats.length);
  return floats;
}

/** `count` is the number of members that the call is for. */
export function toFollowOrder(
  paths: Path | readonly Path[],
  options: PathOptions,
  count: number,
  forward: Vec3,
): FollowOrder {
  checkFields(options, 'options', FIELDS);
  const { speed, seconds, radius, loop = false, face = true, offsets, distances } = options;
  const isShared = !Array.isArray(paths) || !(isList(paths[0]) || (paths.length === 0 && count === 0));
  if (!isShared) checkLength(paths, 'paths', count, 'one for each member');
  const all = isShared
    ? [toPath(paths, 'path')]
    : Array.from(paths, (path, i) => toPath(path, `paths[${i}]`));
  const speeds = isList(speed) ? toMemberFloats(speed, 'speed', count) : undefined;
  if (speed === undefined) checkPositive(seconds as number, 'seconds, without a speed,');
  else if (seconds !== undefined) refuse('seconds', 'left out when there is a speed', seconds);
  else if (!speeds) checkPositive(speed as number, 'speed');
  const slow = speeds?.findIndex((each) => each <= 0) ?? -1;
  if (speeds && slow >= 0) checkPositive(speeds[slow], `speed[${slow}]`);
  if (radius !== undefined) checkNumber(radius, 'radius', 0);
  return {
    pathOf: (index) => all[isShared ? 0 : index],
    speedOf: (index) =>
      speed === undefined ? undefined : Math.max(speeds?.[index] ?? (speed as number), SLOWEST),
    seconds: seconds ?? 0,
    radius,
    loop: checkChoice(loop, 'loop', [true, false]),
    face: checkChoice(face, 'face', [true, false]) && forward,
    offsets:
      offsets === undefined ? undefined : toMemberFloats(offsets, 'offsets', count, -FARTHEST, FARTHEST),
    distances: distances === undefined ? undefined : toMemberFloats(distances, 'distances', count, 0),
  };
}
