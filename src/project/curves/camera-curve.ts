// A camera's keys hold its eye as a point. Between them the eye is interpolated in spherical coordinates about the
// target, so that it goes round the figure and not through it.
import { memoize } from '../../rig/memoize.ts';
import { sampleCurve } from './compile-curve.ts';
import { type Curve, endOf, keyAt, sizeOfKey } from './curve.ts';
import { DEGREES } from './rotation-values.ts';

/** Degrees within which a turn counts as half a circle, which is as short either way. */
const HALF_TURN_SLACK = 0.01;

/** The eye's yaw and pitch in degrees, and its distance; then the rest of the value as it is. */
function toSpherical(value: readonly number[]): number[] {
  const [x, y, z] = [0, 1, 2].map((axis) => value[axis] - value[axis + 3]);
  const angles = [Math.atan2(x, z), Math.atan2(y, Math.hypot(x, z))];
  return [...angles.map((angle) => angle * DEGREES), Math.hypot(x, y, z), ...value.slice(3)];
}

function fromSpherical([yawDegrees, pitchDegrees, distance, ...rest]: readonly number[]): number[] {
  const [yaw, pitch] = [yawDegrees / DEGREES, Math.min(Math.max(pitchDegrees, -90), 90) / DEGREES];
  const direction = [Math.cos(pitch) * Math.sin(yaw), Math.sin(pitch), Math.cos(pitch) * Math.cos(yaw)];
  return [...direction.map((share, axis) => rest[axis] + share * Math.max(distance, 0)), ...rest];
}

/** The slopes of `toSpherical(value)`, from those of `value`. An eye straight above its target has no yaw to change. */
function sphericalSlopes(value: readonly number[], slope: readonly number[]): number[] {
  const [[x, y, z], [dx, dy, dz]] = [value, slope].map((of) =>
    [0, 1, 2].map((axis) => of[axis] - of[axis + 3]),
  );
  const [level, distance] = [Math.hypot(x, z), Math.hypot(x, y, z)];
  const yaw = (z * dx - x * dz) / level ** 2;
  const pitch = (level * dy - (y * (x * dx + z * dz)) / level) / distance ** 2;
  const outwards = (x * dx + y * dy + z * dz) / distance;
  return [yaw * DEGREES || 0, pitch * DEGREES || 0, outwards || 0, ...slope.slice(3)];
}

function rowOf(numbers: Float32Array, row: number, size: number): number[] {
  return [...numbers.subarray(row * size, (row + 1) * size)];
}

/** Each span takes the short way round. Half a circle goes on in the direction of the span before. */
const sphericalCurve = memoize((curve: Curve): Curve => {
  const size = sizeOfKey(curve);
  const values = new Float32Array(curve.values.length);
  const slopes = curve.slopes?.slice();
  let [yaw, way] = [0, 1];
  for (let key = 0; key < curve.times.length; key++) {
    const value = rowOf(curve.values, key, size);
    const spherical = toSpherical(value);
    let turn = spherical[0] - yaw - 360 * Math.round((spherical[0] - yaw) / 360);
    if (Math.abs(turn) > 180 - HALF_TURN_SLACK && Math.sign(turn) !== way) turn += 360 * way;
    if (key > 0 && Math.abs(turn) > HALF_TURN_SLACK) way = Math.sign(turn);
    yaw += turn;
    values.set(spherical.with(0, yaw), key * size);
    for (const row of [2 * key, 2 * key + 1])
      slopes?.set(sphericalSlopes(value, rowOf(slopes, row, size)), row * size);
  }
  return { ...curve, values, slopes };
});

/** Eye, target, `fov` and `height` at a time. */
export function sampleCamera(curve: Curve, time: number): number[] {
  // The keys themselves, without the rounding of a conversion there and back.
  const key = keyAt(curve, Math.min(Math.max(time, curve.times[0]), endOf(curve)));
  if (key >= 0) return rowOf(curve.values, key, sizeOfKey(curve));
  return fromSpherical(sampleCurve(sphericalCurve(curve), time));
}
