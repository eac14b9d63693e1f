import { type Curve, sizeOfKey } from './curve.ts';

/** Applies `linear` to every value and slope, and then adds `shift` to the values. */
export function mapCurve(
  curve: Curve,
  linear: (value: number[]) => ArrayLike<number>,
  shift: readonly number[] = [],
): Curve {
  const size = sizeOfKey(curve);
  const map = (numbers: Float32Array, added: readonly number[]): Float32Array => {
    const mapped = new Float32Array(numbers.length);
    const value = new Array<number>(size);
    for (let at = 0; at < numbers.length; at += size) {
      for (let i = 0; i < size; i++) value[i] = numbers[at + i];
      const result = linear(value);
      for (let i = 0; i < size; i++) mapped[at + i] = result[i] + (added[i] ?? 0);
    }
    return mapped;
  };
  return {
    ...curve,
    values: map(curve.values, shift),
    ...(curve.slopes && { slopes: map(curve.slopes, []) }),
  };
}
