// Arithmetic on a value for every frame at once. These loops are nearly all of the time that retargeting takes.
import type { Quaternion, Vec3 } from '../../rig.ts';

/** An xyz vector or a unit quaternion for each frame, end to end. A lone value stands for all frames. */
export type Series = Float32Array;

export const NO_TURN: Series = /* @__PURE__ */ Float32Array.of(0, 0, 0, 1);
export const ORIGIN: Series = /* @__PURE__ */ new Float32Array(3);

export const toQuaternion = (lone: Series): Quaternion => [lone[0], lone[1], lone[2], lone[3]];
export const toVec3 = (lone: Series): Vec3 => [lone[0], lone[1], lone[2]];

const strideOf = (series: Series, size: number): number => (series.length > size ? size : 0);

/** `a · b`, or with a `sign` of -1, the inverse of `a` times `b`. */
export function multiply(a: Series, b: Series, sign = 1): Series {
  const out = new Float32Array(Math.max(a.length, b.length));
  const strideA = strideOf(a, 4);
  const strideB = strideOf(b, 4);
  for (let at = 0, i = 0, j = 0; at < out.length; at += 4, i += strideA, j += strideB) {
    const ax = sign * a[i];
    const ay = sign * a[i + 1];
    const az = sign * a[i + 2];
    const aw = a[i + 3];
    const bx = b[j];
    const by = b[j + 1];
    const bz = b[j + 2];
    const bw = b[j + 3];
    out[at] = ax * bw + aw * bx + ay * bz - az * by;
    out[at + 1] = ay * bw + aw * by + az * bx - ax * bz;
    out[at + 2] = az * bw + aw * bz + ax * by - ay * bx;
    out[at + 3] = aw * bw - ax * bx - ay * by - az * bz;
  }
  return out;
}

/** Multiplies each value, component by component. */
export function scaled(series: Series, factors: ArrayLike<number>): Series {
  const out = new Float32Array(series.length);
  for (let i = 0, size = factors.length; i < size; i++) {
    const factor = factors[i];
    for (let at = i; at < out.length; at += size) out[at] = series[at] * factor;
  }
  return out;
}

export function invert(rotations: Series): Series {
  return scaled(rotations, [-1, -1, -1, 1]);
}

/** The vectors, rotated and then added to `origins`. */
export function rotate(rotations: Series, vectors: Series, origins = ORIGIN): Series {
  const out = new Float32Array(Math.max((rotations.length / 4) * 3, vectors.length, origins.length));
  const strideQ = strideOf(rotations, 4);
  const strideV = strideOf(vectors, 3);
  const strideO = strideOf(origins, 3);
  for (let at = 0, i = 0, j = 0, k = 0; at < out.length; at += 3, i += strideQ, j += strideV, k += strideO) {
    const x = rotations[i];
    const y = rotations[i + 1];
    const z = rotations[i + 2];
    const w = rotations[i + 3];
    const vx = vectors[j];
    const vy = vectors[j + 1];
    const vz = vectors[j + 2];
    const crossX = 2 * (y * vz - z * vy);
    const crossY = 2 * (z * vx - x * vz);
    const crossZ = 2 * (x * vy - y * vx);
    out[at] = origins[k] + vx + w * crossX + y * crossZ - z * crossY;
    out[at + 1] = origins[k + 1] + vy + w * crossY + z * crossX - x * crossZ;
    out[at + 2] = origins[k + 2] + vz + w * crossZ + x * crossY - y * crossX;
  }
  return out;
}

/** The vectors `ofA · a + ofB · b`. */
export function add(a: Series, b: Series, ofB = 1, ofA = 1): Series {
  const out = new Float32Array(Math.max(a.length, b.length));
  const strideA = strideOf(a, 3);
  const strideB = strideOf(b, 3);
  for (let at = 0, i = 0, j = 0; at < out.length; at += 3, i += strideA, j += strideB) {
    out[at] = ofA * a[i] + ofB * b[j];
    out[at + 1] = ofA * a[i + 1] + ofB * b[j + 1];
    out[at + 2] = ofA * a[i + 2] + ofB * b[j + 2];
  }
  return out;
}

export function subtract(a: Series, b: Series): Series {
  return add(a, b, -1);
}

export function midway(a: Series, b: Series): Series {
  return add(a, b, 0.5, 0.5);
}

export function storeUnit(out: Series, at: number, x: number, y: number, z: number, w: number): void {
  const length = Math.sqrt(x * x + y * y + z * z + w * w);
  const inverse = length > 0 ? 1 / length : 0;
  out[at] = x * inverse;
  out[at + 1] = y * inverse;
  out[at + 2] = z * inverse;
  out[at + 3] = length > 0 ? w * inverse : 1;
}

/** The rotations that lie `share` of the short way from `a` to `b`. */
export function blend(a: Series, b: Series, share: number): Series {
  const out = new Float32Array(Math.max(a.length, b.length));
  const strideA = strideOf(a, 4);
  const strideB = strideOf(b, 4);
  for (let at = 0, i = 0, j = 0; at < out.length; at += 4, i += strideA, j += strideB) {
    const cosine = a[i] * b[j] + a[i + 1] * b[j + 1] + a[i + 2] * b[j + 2] + a[i + 3] * b[j + 3];
    const ofA = 1 - share;
    const ofB = cosine < 0 ? -share : share;
    const x = ofA * a[i] + ofB * b[j];
    const y = ofA * a[i + 1] + ofB * b[j + 1];
    storeUnit(out, at, x, y, ofA * a[i + 2] + ofB * b[j + 2], ofA * a[i + 3] + ofB * b[j + 3]);
  }
  return out;
}

/** The least rotations that make vectors `from` point as vectors `to` do. None where either has no length. */
export function swing(from: Series, to: Series): Series {
  const out = new Float32Array((Math.max(from.length, to.length) / 3) * 4);
  const strideA = strideOf(from, 3);
  const strideB = strideOf(to, 3);
  for (let at = 0, i = 0, j = 0; at < out.length; at += 4, i += strideA, j += strideB) {
    const x = from[i];
    const y = from[i + 1];
    const z = from[i + 2];
    const lengths = Math.sqrt((x * x + y * y + z * z) * (to[j] ** 2 + to[j + 1] ** 2 + to[j + 2] ** 2));
    const w = lengths + x * to[j] + y * to[j + 1] + z * to[j + 2];
    if (w > 1e-9 * lengths)
      storeUnit(
        out,
        at,
        y * to[j + 2] - z * to[j + 1],
        z * to[j] - x * to[j + 2],
        x * to[j + 1] - y * to[j],
        w,
      );
    // Between opposite vectors, half a turn about any perpendicular will do.
    else if (lengths === 0) out[at + 3] = 1;
    else if (Math.abs(x) > Math.abs(y)) storeUnit(out, at, -z, 0, x, 0);
    else storeUnit(out, at, 0, z, -y, 0);
  }
  return out;
}

/** A value for each of the frames, though `series` may be a lone one. */
export function spread(series: Series, size: number, frames: number): Series {
  if (series.length === size * frames) return series;
  const out = new Float32Array(size * frames);
  for (let at = 0; at < out.length; at += size) for (let i = 0; i < size; i++) out[at + i] = series[i];
  return out;
}

export function valueAt(series: Series, size: number, frame: number): Series {
  const at = frame * strideOf(series, size);
  const value = new Float32Array(size);
  for (let i = 0; i < size; i++) value[i] = series[at + i];
  return value;
}

/** Whether no value is further than `tolerance` from the first, in any component. */
export function isSteady(series: Series, size: number, tolerance: number): boolean {
  for (let at = size; at < series.length; at += size)
    for (let i = 0; i < size; i++) if (Math.abs(series[at + i] - series[i]) > tolerance) return false;
  return true;
}
