import { type Curve, EASES, type Ease, HANDLES, keyAt, keyFrom, sizeOfKey } from '../curves/curve.ts';
import { slopesOf, slopeWithin } from '../curves/curve-slopes.ts';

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

/**
 * Sets the key at `time`, or adds one that eases as its neighbour does. `ease` is for the first key of a curve.
 * `newTimes` are the times that will result, if another curve has them already.
 */
export function setKey(
  curve: Curve | undefined,
  time: number,
  value: ArrayLike<number>,
  ease: Ease,
  newTimes?: Float32Array,
): Curve {
  if (!curve) {
    const eases = Uint8Array.of(EASES.indexOf(ease));
    return { times: newTimes ?? Float32Array.of(time), values: Float32Array.from(value), eases };
  }
  const { times, eases, slopes } = curve;
  const size = value.length;
  const key = keyFrom(curve, time);
  if (keyAt(curve, time) >= 0) {
    const values = curve.values.slice();
    values.set(value, key * size);
    return { ...curve, times: newTimes ?? times, values };
  }
  const isInside = key > 0 && key < times.length;
  const slope = isInside ? slopeWithin(curve, key - 1, time) : new Array<number>(size).fill(0);
  return {
    times: newTimes ?? inserted(times, key, [time]),
    values: inserted(curve.values, key * size, value),
    eases: inserted(eases, key, [eases[Math.max(key - 1, 0)]]),
    ...(slopes && { slopes: inserted(slopes, 2 * key * size, [...slope, ...slope]) }),
  };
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
