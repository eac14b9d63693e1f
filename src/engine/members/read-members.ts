import type { CrowdState } from './crowd-state.ts';
import { Field, MEMBER_WORDS, progress } from './member-records.ts';

/** Where some members are at `time`: xyz each. */
export function readPositions(
  { records }: CrowdState,
  first: number,
  count: number,
  time: number,
): Float32Array<ArrayBuffer> {
  const positions = new Float32Array(3 * count);
  for (let index = 0, at = first * MEMBER_WORDS; index < count; index++, at += MEMBER_WORDS) {
    const glided = progress(records.elapsed(at, time), records.floats[at + Field.glide]);
    for (let axis = 0; axis < 3; axis++) positions[3 * index + axis] = records.coordinate(at, axis, glided);
  }
  return positions;
}
