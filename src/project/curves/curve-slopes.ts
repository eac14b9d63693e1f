import { hermiteSlope } from '../../rig/sample/hermite.ts';
import { type Curve, HANDLES, LINEAR, SMOOTH, sizeOfKey } from './curve.ts';

/** The slope through a key of one component: flat at the ends and at peaks, and never so steep as to overshoot. */
function smoothSlope({ times, values }: Curve, key: number, at: number, size: number): number {
  if (key === 0 || key === times.length - 1) return 0;
  const before = (values[at] - values[at - size]) / (times[key] - times[key - 1]);
  const after = (values[at + size] - values[at]) / (times[key + 1] - times[key]);
  if (!(before * after > 0 && before * after < Infinity)) return 0;
  const through = (values[at + size] - values[at - size]) / (times[key + 1] - times[key - 1]);
  return Math.sign(through) * Math.min(Math.abs(through), 3 * Math.abs(before), 3 * Math.abs(after));
}

/** Of one component, the slopes at the two ends of the span that `key` begins. */
export function slopesOfSpan(
  curve: Curve,
  key: number,
  component: number,
): [leaving: number, arriving: number] {
  const { times, values, eases, slopes } = curve;
  const size = sizeOfKey(curve);
  const at = key * size + component;
  const out = (2 * key + 1) * size + component;
  if (eases[key] === HANDLES) return [slopes?.[out] ?? 0, slopes?.[out + size] ?? 0];
  if (eases[key] === SMOOTH)
    return [smoothSlope(curve, key, at, size), smoothSlope(curve, key + 1, at + size, size)];
  const span = times[key + 1] - times[key];
  const straight = eases[key] === LINEAR && span > 0 ? (values[at + size] - values[at]) / span : 0;
  return [straight, straight];
}

/** The slopes that the eases give, laid out as `Curve.slopes`: where each key's handles point. */
export function slopesOf(curve: Curve): Float32Array {
  const size = sizeOfKey(curve);
  const slopes = curve.slopes?.slice() ?? new Float32Array(2 * curve.values.length);
  for (let key = 0; key < curve.times.length - 1; key++) {
    for (let i = 0; i < size; i++) {
      const ends = slopesOfSpan(curve, key, i);
      slopes[(2 * key + 1) * size + i] = ends[0];
      slopes[(2 * key + 2) * size + i] = ends[1];
    }
  }
  return slopes;
}

/** How fast each component changes at `time`, within the span that `key` begins, by the stored slopes. */
export function slopeWithin(curve: Curve, key: number, time: number): number[] {
  const { times, values, slopes } = curve;
  const size = sizeOfKey(curve);
  const span = times[key + 1] - times[key];
  const t = (time - times[key]) / span;
  return Array.from({ length: size }, (_, i) => {
    const rise = values[(key + 1) * size + i] - values[key * size + i];
    const [leaving, arriving] = [1, 2].map((side) => slopes?.[(2 * key + side) * size + i] ?? 0);
    return hermiteSlope(t, span, rise, leaving, arriving);
  });
}
