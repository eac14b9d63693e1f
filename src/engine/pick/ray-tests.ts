import type { Bounds } from '../../rig/rig.ts';
import type { Ray } from '../../view/camera.ts';

/** The part of a ray from one distance to another. */
export interface Segment extends Ray {
  readonly near: number;
  readonly far: number;
}

/** The distance at which the segment's ray enters a sphere, or Infinity if the segment misses it. */
export function enterSphere(segment: Segment, x: number, y: number, z: number, radius: number): number {
  const { origin, direction, near, far } = segment;
  const dx = x - origin[0];
  const dy = y - origin[1];
  const dz = z - origin[2];
  const along = dx * direction[0] + dy * direction[1] + dz * direction[2];
  const squares = radius * radius - (dx * dx + dy * dy + dz * dz - along * along);
  if (squares < 0) return Infinity;
  const half = Math.sqrt(squares);
  return along + half < near || along - half > far ? Infinity : along - half;
}

export function crossesBox({ origin, direction, near, far }: Segment, { min, max }: Bounds): boolean {
  // A flat part has a flat box, which rounding could let the ray slip past.
  const margin = 1e-5 * Math.max(max[0] - min[0], max[1] - min[1], max[2] - min[2]);
  let [enter, leave] = [near, far];
  for (let axis = 0; axis < 3; axis++) {
    const low = (min[axis] - margin - origin[axis]) / direction[axis];
    const high = (max[axis] + margin - origin[axis]) / direction[axis];
    enter = Math.max(enter, Math.min(low, high));
    leave = Math.min(leave, Math.max(low, high));
  }
  return enter <= leave;
}
