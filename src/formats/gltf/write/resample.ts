import { quatd } from 'wgpu-matrix';
import type { Keys } from '../../../rig/clip.ts';
import { checkSampleCount, curveTimes } from '../../../rig/sample/curve-times.ts';
import { type Curve, degreesBetween } from '../../../rig/sample/curves.ts';

/** How far straight keys may stray from the curve: in degrees, and as a share of the range of other values. */
const [MAX_DEGREES, MAX_SHARE] = [0.05, 5e-4];
/** Degrees between keys: safely under the half turn at which a player would go the other way. */
const LONGEST_TURN = 90;
/** A cubic that is off anywhere is off at one of these. */
const PROBES = [0.25, 0.5, 0.75];
const MAX_PIECES = 16;

/** How far apart two values are, where 1 is just acceptable. */
function errorMetric(curve: Curve, times: readonly number[]): (a: Float64Array, b: Float64Array) => number {
  if (curve.isRotation) return (a, b) => degreesBetween(a, b) / MAX_DEGREES;
  const distance = (a: Float64Array, b: Float64Array): number =>
    a.reduce((most, value, i) => Math.max(most, Math.abs(value - b[i])), 0);
  const [zero, first, value] = [0, 1, 2].map(() => new Float64Array(curve.size));
  curve.at(0, first);
  let range = 0;
  for (let i = 1; i < times.length; i++) {
    for (const share of [...PROBES, 1]) {
      range = Math.max(
        range,
        distance(first, curve.at(times[i - 1] + share * (times[i] - times[i - 1]), value)),
      );
    }
  }
  // The second term is the precision of 32-bit values, which no number of keys can get under.
  const tolerance = MAX_SHARE * range + 1e-6 * distance(first, zero) + Number.MIN_VALUE;
  return (a, b) => distance(a, b) / tolerance;
}

/** Step or linear keys from 0 to `duration` that play as the curve does, as dense as each stretch needs. */
export function resample(curve: Curve, duration: number): Keys {
  const isStepped = curve.tracks.every(({ interpolation }) => interpolation === 'step');
  const coarse = curveTimes(curve, duration, LONGEST_TURN);
  const errorBetween = errorMetric(curve, coarse);
  const [last, next, straight, real] = [0, 1, 2, 3].map(() => new Float64Array(curve.size));
  const times = [0];
  const values = [...curve.at(0, last)];

  const chordError = (from: number, to: number): number => {
    let error = 0;
    for (const probe of PROBES) {
      const time = Math.fround(from + probe * (to - from));
      const share = (time - from) / (to - from);
      if (curve.isRotation) quatd.normalize(quatd.slerp(last, next, share, straight), straight);
      else for (let i = 0; i < curve.size; i++) straight[i] = last[i] + share * (next[i] - last[i]);
      error = Math.max(error, errorBetween(straight, curve.at(time, real)));
    }
    return error;
  };
  const subdivideTo = (to: number): void => {
    const from = times[times.length - 1];
    if (to <= from) return;
    curve.at(to, next);
    const error = isStepped ? 0 : chordError(from, to);
    if (error > 1) {
      // A chord strays by the square of its length.
      const pieces = Math.min(Math.ceil(Math.sqrt(error)), MAX_PIECES);
      for (let piece = 1; piece < pieces; piece++) {
        const time = Math.fround(from + ((to - from) * piece) / pieces);
        if (time < to) subdivideTo(time);
      }
      if (times[times.length - 1] > from) {
        subdivideTo(to);
        return;
      }
    }
    // Some programs blend quaternions without choosing the short way.
    if (curve.isRotation && quatd.dot(last, next) < 0) quatd.scale(next, -1, next);
    checkSampleCount(times.push(to));
    for (const value of next) values.push(value);
    last.set(next);
  };
  for (const time of coarse) subdivideTo(time);
  return {
    interpolation: isStepped ? 'step' : 'linear',
    times: new Float32Array(times),
    values: new Float32Array(values),
  };
}
