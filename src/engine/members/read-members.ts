import type { CrowdState } from './crowd-state.ts';
import { PLACEMENT_WORDS } from './placement-records.ts';

/** Where some members are at `time`: xyz each. */
export function readPositions(
  { placement: records }: CrowdState,
  first: number,
  count: number,
  time: number,
): Float32Array<ArrayBuffer> {
  const positions = new Float32Array(3 * count);
  for (let index = 0, at = first * PLACEMENT_WORDS; index < count; index++, at += PLACEMENT_WORDS) {
    const glided = records.glided(at, time);
    for (let axis = 0; axis < 3; axis++) positions[3 * index + axis] = records.coordinate(at, axis, glided);
  }
  return positions;
}
