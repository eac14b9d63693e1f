import { mendCompiled } from './compile-curve.ts';
import { type Curve, EASES, type Ease, HANDLES, keyAt, keyFrom, SAME_TIME, sizeOfKey } from './curve.ts';
import { slopesOf, slopeWithin } from './curve-slopes.ts';

function inserted<Numbers extends Float32Array | Uint8Array>(
  array: Numbers,
  at: number,
  numbers: ArrayLike<number>,
): Numbers {
  const longer = new (array.constructor as new (length: number) => Numbers)(array.length + numbers.length);
  longer.set(array.subarray(0, at));
  longer.set(numbers, at);
  longer.set(array.subarray(at), at + numbers.length);
  return longer;
}

/** Sets the key at `time`, or adds one that eases as its neighbour does. `ease` is for the first key of a curve. */
export function setKey(curve: Curve | undefined, time: number, value: ArrayLike<number>, ease: Ease): Curve {
  if (!curve) {
    const eases = Uint8Array.of(EASES.indexOf(ease));
    return { times: Float32Array.of(time), values: Float32Array.from(value), eases };
  }
  const { times, eases, slopes } = curve;
  const size = value.length;
  const key = keyFrom(curve, time);
  if (keyAt(curve, time) >= 0) {
    const values = curve.values.slice();
    values.set(value, key * size);
    return mendCompiled(curve, { ...curve, values }, key);
  }
  const isInside = key > 0 && key < times.length;
  const slope = isInside ? slopeWithin(curve, key - 1, time) : new Array<number>(size).fill(0);
  const longer = {
    times: inserted(times, key, [time]),
    values: inserted(curve.values, key * size, value),
    eases: inserted(eases, key, [eases[Math.max(key - 1, 0)]]),
    ...(slopes && { slopes: inserted(slopes, 2 * key * size, [...slope, ...slope]) }),
  };
  return mendCompiled(curve, longer, key);
}

/** A curve of `count` keys, each copied from the curve and key that `sourceOf` gives. */
function gather(count: number, sourceOf: (row: number) => readonly [Curve, number]): Curve {
  const size = sizeOfKey(sourceOf(0)[0]);
  const times = new Float32Array(count);
  const values = new Float32Array(count * size);
  const eases = new Uint8Array(count);
  let slopes: Float32Array | undefined;
  for (let row = 0; row < count; row++) {
    const [from, key] = sourceOf(row);
    times[row] = from.times[key];
    eases[row] = from.eases[key];
    for (let i = 0; i < size; i++) values[row * size + i] = from.values[key * size + i];
    if (!from.slopes) continue;
    slopes ??= new Float32Array(2 * values.length);
    for (let i = 0; i < 2 * size; i++) slopes[2 * row * size + i] = from.slopes[2 * key * size + i];
  }
  return { times, values, eases, ...(slopes && { slopes }) };
}

/** Only these keys, given in rising order. Undefined for none. */
export function pickKeys(curve: Curve, keys: ArrayLike<number>): Curve | undefined {
  return keys.length > 0 ? gather(keys.length, (row) => [curve, keys[row]]) : undefined;
}

/** Undefined when no key is left. */
export function removeKeys(curve: Curve, keys: Iterable<number>): Curve | undefined {
  const gone = new Uint8Array(curve.times.length);
  for (const key of keys) gone[key] = 1;
  const kept: number[] = [];
  for (let key = 0; key < gone.length; key++) if (!gone[key]) kept.push(key);
  return pickKeys(curve, kept);
}

/** The keys of both. Where they meet, those of `over` stay. */
export function mergeKeys(under: Curve | undefined, over: Curve): Curve {
  if (!under) return over;
  const sources: [Curve, number][] = [];
  let old = 0;
  for (let key = 0; key < over.times.length; key++) {
    while (under.times[old] < over.times[key] - SAME_TIME) sources.push([under, old++]);
    while (under.times[old] <= over.times[key] + SAME_TIME) old++;
    sources.push([over, key]);
  }
  while (old < under.times.length) sources.push([under, old++]);
  return gather(sources.length, (row) => sources[row]);
}

/** Every key at `scale · time + shift`, with the curve's shape kept. `scale` is above 0. */
export function retimeCurve(curve: Curve, scale: number, shift: number): Curve {
  const times = curve.times.map((time) => scale * time + shift);
  return { ...curve, times, ...(curve.slopes && { slopes: curve.slopes.map((slope) => slope / scale) }) };
}

/** Changing to `'handles'` keeps the shape that the spans have. */
export function setEases(curve: Curve, keys: Iterable<number>, ease: Ease): Curve {
  const eases = curve.eases.slice();
  const code = EASES.indexOf(ease);
  for (const key of keys) eases[key] = code;
  return { ...curve, eases, ...(code === HANDLES && { slopes: slopesOf(curve) }) };
}

/** Points one handle of a key, for one component of its value. The span on that side then follows its handles. */
export function setHandle(
  curve: Curve,
  key: number,
  side: 'in' | 'out',
  component: number,
  slope: number,
): Curve {
  const eases = curve.eases.slice();
  eases[side === 'in' ? key - 1 : key] = HANDLES;
  const slopes = slopesOf(curve);
  slopes[(2 * key + (side === 'in' ? 0 : 1)) * sizeOfKey(curve) + component] = slope;
  return { ...curve, eases, slopes };
}
