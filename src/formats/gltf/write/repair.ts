// A rig may be looser than glTF allows. These tighten its arrays without changing what is drawn.
import type { Influences } from '../../../rig/rig.ts';

/** Lengths and sums that are this near to 1 are left alone, so that they survive a round trip to the bit. */
const [LENGTH_SLACK, SUM_SLACK] = [1e-5, 1e-7];

/** Each run of `size` numbers at length 1. One of no length points along its last axis. */
export function toUnitLength(values: Float32Array, size: number): Float32Array {
  let units = values;
  for (let at = 0; at < values.length; at += size) {
    let squares = 0;
    for (let i = at; i < at + size; i++) squares += values[i] * values[i];
    const length = Math.sqrt(squares);
    if (Math.abs(length - 1) <= LENGTH_SLACK) continue;
    if (units === values) units = values.slice();
    if (length === 0) units[at + size - 1] = 1;
    else for (let i = at; i < at + size; i++) units[i] /= length;
  }
  return units;
}

/** No vertex names a joint twice, an unused slot names joint 0, and weights sum to 1. */
export function tidyInfluences(influences: Influences): Influences {
  const [joints, weights] = [influences.joints.slice(), influences.weights.slice()];
  for (let at = 0; at < weights.length; at += 4) {
    for (let i = at + 1; i < at + 4; i++) {
      for (let earlier = at; earlier < i; earlier++) {
        if (joints[earlier] !== joints[i] || weights[earlier] === 0) continue;
        weights[earlier] += weights[i];
        weights[i] = 0;
      }
    }
    const sum = weights[at] + weights[at + 1] + weights[at + 2] + weights[at + 3];
    for (let i = at; i < at + 4; i++) {
      if (weights[i] === 0) joints[i] = 0;
      else if (Math.abs(sum - 1) > SUM_SLACK) weights[i] /= sum;
    }
  }
  return { joints, weights };
}

/** Each matrix with a last row of 0 0 0 1, which is how it is drawn anyway. */
export function toAffine(matrices: Float32Array): Float32Array {
  return matrices.map((value, i) => (i % 4 < 3 ? value : Number(i % 16 === 15)));
}

/** Each direction at length 1, and each handedness 1 or -1. */
export function toUnitTangents(tangents: Float32Array): Float32Array {
  const directions = toUnitLength(
    tangents.filter((_, i) => i % 4 < 3),
    3,
  );
  return tangents.map((value, i) => (i % 4 < 3 ? directions[i - (i >> 2)] : Math.sign(value) || 1));
}
