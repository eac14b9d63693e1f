// Where two surfaces, each given as points, come closest.
import { Box, sizeOf } from '../../../rig/bounds/box.ts';
import type { Bounds } from '../../../rig/rig.ts';

/** How many of the points near the other surface are compared in pairs. */
const COMPARED = 800;
/** Surfaces this much farther apart than at their closest still meet, as a share of the smaller part. */
const CONTACT = 0.04;

/** xyz each. */
export type Points = readonly number[];
type Distance = (x: number, y: number, z: number) => number;

export function boxOf(points: Points): Bounds {
  const box = new Box();
  for (let at = 0; at < points.length; at += 3) box.add(points[at], points[at + 1], points[at + 2]);
  return box;
}

/** Up to `COMPARED` of the points that are within `slack` of being the nearest, and the least distance. */
function nearest(points: Points, distanceOf: Distance, slack: number): { points: Points; least: number } {
  const distances = new Float64Array(points.length / 3).map((_, n) =>
    distanceOf(points[3 * n], points[3 * n + 1], points[3 * n + 2]),
  );
  const least = Math.min(...distances);
  const near = [...distances.keys()].filter((n) => distances[n] <= least + slack);
  const every = Math.ceil(near.length / COMPARED);
  return {
    points: near.filter((_, i) => i % every === 0).flatMap((n) => points.slice(3 * n, 3 * n + 3)),
    least,
  };
}

function toBox({ min, max }: Bounds): Distance {
  const outside = (value: number, axis: number): number => Math.max(min[axis] - value, value - max[axis], 0);
  return (x, y, z) => Math.sqrt(outside(x, 0) ** 2 + outside(y, 1) ** 2 + outside(z, 2) ** 2);
}

function toAny(points: Points): Distance {
  return (x, y, z) => {
    let least = Infinity;
    for (let at = 0; at < points.length; at += 3)
      least = Math.min(least, (points[at] - x) ** 2 + (points[at + 1] - y) ** 2 + (points[at + 2] - z) ** 2);
    return Math.sqrt(least);
  };
}

export interface Contact {
  /** Around the points of the first surface that are nearest to the other. */
  readonly box: Bounds;
  /** The least distance between the surfaces' points. */
  readonly gap: number;
  /** The distance within which surfaces of this size count as meeting. */
  readonly slack: number;
}

export function contactOf(own: Points, other: Points): Contact {
  const boxes = [boxOf(own), boxOf(other)];
  const slack = CONTACT * Math.min(...boxes.map((box) => Math.hypot(...sizeOf(box))));
  const theirs = nearest(other, toBox(boxes[0]), slack).points;
  const { points, least } = nearest(nearest(own, toBox(boxes[1]), slack).points, toAny(theirs), slack);
  return { box: boxOf(points), gap: least, slack };
}
