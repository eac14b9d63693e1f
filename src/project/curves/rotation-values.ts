import { mat4d as mat4, quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import type { Joint, Quaternion, Vec3 } from '../../rig/rig.ts';
import {
  type Address,
  ANGLE_ORDER,
  addressesOf,
  type ChannelValue,
  sameAxis,
  valueAt,
} from '../keys/channels.ts';
import type { ProjectClip } from '../project.ts';
import { placeFor } from './put-curves.ts';

type Angle = Extract<Address, { property: 'angle' }>;
/** In a radian. */
export const DEGREES = 180 / Math.PI;

/** The three angles about `axes`, in turn, that make `rotation` and lie nearest to `near`. Axes are X, Y and Z in any order. */
export function eulerAngles(
  rotation: ArrayLike<number>,
  axes: readonly Vec3[],
  near: readonly number[] = [0, 0, 0],
): number[] {
  const [i, j, k] = axes.map((axis) => axis.indexOf(1));
  const matrix = mat4.fromQuat(quat.normalize(Array.from(rotation)));
  const at = (row: number, column: number): number => matrix[4 * column + row];
  const sign = (j - i + 3) % 3 === 1 ? 1 : -1;
  const level = Math.hypot(at(i, i), at(i, j));
  const middle = DEGREES * Math.atan2(sign * at(i, k), level);
  let first = DEGREES * Math.atan2(-sign * at(j, k), at(k, k));
  let last = DEGREES * Math.atan2(-sign * at(i, j), at(i, i));
  if (level < 1e-6) {
    // Gimbal lock: the outer axes line up, so only their sum or difference is known.
    last = near[2];
    first = DEGREES * Math.atan2(sign * at(k, j), at(j, j)) - Math.sign(at(i, k)) * last;
  }
  const [plain, flipped] = [
    [first, middle, last],
    [first + 180, 180 - middle, last + 180],
  ].map((angles) => angles.map((angle, n) => angle + 360 * Math.round((near[n] - angle) / 360)));
  return vec3.distance(plain, [...near]) <= vec3.distance(flipped, [...near]) + 1e-6 ? plain : flipped;
}

/** The rotation that turns by each angle, in degrees, about its axis in turn. */
export function turnBy(axes: readonly Vec3[], angles: readonly number[]): number[] {
  return axes.reduce<number[]>(
    (turned, axis, n) =>
      quat.multiply(turned, quat.fromAxisAngle(vec3.normalize([...axis]), angles[n] / DEGREES)),
    quat.identity(),
  );
}

const axesOf = (angles: readonly Angle[]): Vec3[] => angles.map(({ axis }) => axis);

/** A joint's angles, with any added that it takes for the last three to be about X, Y and Z. */
function completeAngles(joint: number, own: readonly Angle[]): Angle[] {
  const isMain = (axis: Vec3): boolean => ANGLE_ORDER.some((main) => sameAxis(main, axis));
  const angles = [...own];
  const tail: Vec3[] = [];
  for (const { axis } of own.toReversed()) {
    if (!isMain(axis) || tail.some((other) => sameAxis(other, axis))) break;
    tail.push(axis);
  }
  for (const axis of ANGLE_ORDER.filter((main) => !tail.some((other) => sameAxis(other, main)))) {
    const nth = own.filter((other) => sameAxis(other.axis, axis)).length;
    const angle = { joint, property: 'angle', axis, nth } as const;
    angles.splice(placeFor(angles, angle), 0, angle);
  }
  return angles;
}

/**
 * The values that give a joint this rotation in its parent's space: a quaternion if the clip has such keys
 * for it, and otherwise the angles nearest to those at `time`, so that a drag can wind past a full turn.
 */
export function rotationValues(
  joints: readonly Joint[],
  clip: ProjectClip,
  time: number,
  joint: number,
  rotation: Quaternion | ArrayLike<number>,
): ChannelValue[] {
  const addresses = addressesOf(clip, joint);
  const own = addresses.filter((address) => address.property === 'angle');
  const degreesOf = (angles: readonly Angle[]): number[] =>
    angles.map((angle) => valueAt(joints, clip, angle, time)[0]);
  const base = [...valueAt(joints, clip, { joint, property: 'rotation' }, time)];
  const wanted = Array.from(rotation);

  if (addresses.some(({ property }) => property === 'rotation')) {
    const value = quat.normalize(quat.multiply(wanted, quat.inverse(turnBy(axesOf(own), degreesOf(own)))));
    return [
      { joint, property: 'rotation', value: quat.dot(value, base) < 0 ? quat.scale(value, -1) : value },
    ];
  }
  const angles = completeAngles(joint, own);
  const [fixed, free] = [angles.slice(0, -3), angles.slice(-3)];
  const before = quat.multiply(base, turnBy(axesOf(fixed), degreesOf(fixed)));
  const solved = eulerAngles(quat.multiply(quat.inverse(before), wanted), axesOf(free), degreesOf(free));
  return free
    .map((angle, n) => ({ ...angle, value: [Math.round(solved[n] * 1e4) / 1e4 + 0] }))
    .filter(({ value }, n) => value[0] !== 0 || own.includes(free[n]));
}
