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

/** The slopes that the eases give, laid out as `Curve.slopes`: where each key's handles point. */
export function slopesOf(curve: Curve): Float32Array {
  const { times, values, eases } = curve;
  const size = sizeOfKey(curve);
  const slopes = curve.slopes?.slice() ?? new Float32Array(2 * values.length);
  for (let key = 0; key < times.length - 1; key++) {
    const ease = eases[key];
    if (ease === HANDLES) continue;
    const span = times[key + 1] - times[key];
    const flowsIn = key > 0 && eases[key - 1] === SMOOTH;
    for (let i = 0; i < size; i++) {
      const at = key * size + i;
      const out = (2 * key + 1) * size + i;
      const straight = ease === LINEAR && span > 0 ? (values[at + size] - values[at]) / span : 0;
      if (ease !== SMOOTH) slopes[out] = straight;
      else slopes[out] = flowsIn ? slopes[out - size] : smoothSlope(curve, key, at, size);
      slopes[out + size] = ease === SMOOTH ? smoothSlope(curve, key + 1, at + size, size) : straight;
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
    const rise = (values[(key + 1) * size + i] - values[key * size + i]) / span;
    const [leaving, arriving] = [1, 2].map((side) => slopes?.[(2 * key + side) * size + i] ?? 0);
    return 6 * t * (1 - t) * rise + (1 - t) * (1 - 3 * t) * leaving + t * (3 * t - 2) * arriving;
  });
}
