import type { CrowdState } from './crowd-state.ts';

/** Where some members are at `time`: xyz each. */
export function readPositions(
  { placement }: CrowdState,
  first: number,
  count: number,
  time: number,
): Float32Array<ArrayBuffer> {
  const positions = new Float32Array(3 * count);
  const place = new Float64Array(4);
  for (let index = 0; index < count; index++) {
    placement.locate(first + index, time, place);
    for (let axis = 0; axis < 3; axis++) positions[3 * index + axis] = place[axis];
  }
  return positions;
}
