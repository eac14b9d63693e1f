import { Box, centreOf, sizeOf } from '../../rig/bounds/box.ts';
import { matchNames } from '../../rig/retarget/match/match-names.ts';
import type { Bounds, Vec3 } from '../../rig/rig.ts';
import { indicesByJoint } from '../by-joint.ts';
import type { Project } from '../project.ts';
import { toVec3 } from './rest-pose.ts';
import { surfacePoints } from './surface-points.ts';

/** How many of the points near the other surface are compared in pairs. */
const COMPARED = 800;
/** Surfaces this much farther apart than at their closest still meet, as a share of the smaller part. */
const CONTACT = 0.04;

/** xyz each. */
type Points = readonly number[];
type Distance = (x: number, y: number, z: number) => number;

function boxOf(points: Points): Bounds {
  const box = new Box();
  for (let at = 0; at < points.length; at += 3) box.add(points[at], points[at + 1], points[at + 2]);
  return box;
}

/** Up to `COMPARED` of the points that are within `slack` of being the nearest. */
function nearest(points: Points, distanceOf: Distance, slack: number): Points {
  const distances = new Float64Array(points.length / 3).map((_, n) =>
    distanceOf(points[3 * n], points[3 * n + 1], points[3 * n + 2]),
  );
  const least = Math.min(...distances);
  const near = [...distances.keys()].filter((n) => distances[n] <= least + slack);
  const every = Math.ceil(near.length / COMPARED);
  return near.filter((_, i) => i % every === 0).flatMap((n) => points.slice(3 * n, 3 * n + 3));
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

function meetingOf(own: Points, other: Points): Vec3 {
  const boxes = [boxOf(own), boxOf(other)];
  if (other.length === 0) return [centreOf(boxes[0])[0], boxes[0].min[1], centreOf(boxes[0])[2]];

  const slack = CONTACT * Math.min(...boxes.map((box) => Math.hypot(...sizeOf(box))));
  const theirs = nearest(other, toBox(boxes[0]), slack);
  const touching = nearest(nearest(own, toBox(boxes[1]), slack), toAny(theirs), slack);
  // Finer digits would be the noise of the sampling, and would set a left and a right limb apart.
  const perUnit = 10 ** -Math.floor(Math.log10(slack / 2));
  return toVec3(centreOf(boxOf(touching)).map((x) => Math.round(x * perUnit) / perUnit));
}

/**
 * Returns the point where a joint's parts meet those of the nearest joint above it that has any or, with nothing to
 * meet, the middle of their base. A joint with no rigid part has none.
 */
export function pivotSuggester(project: Project): (joint: number) => Vec3 | undefined {
  // Siblings come in a row, and share their parent's points.
  let last: { readonly joint: number; readonly points: Points } | undefined;
  const pointsAbove = (joint: number): Points => {
    for (let above = project.joints[joint].parent; above >= 0; above = project.joints[above].parent) {
      if (last?.joint !== above) last = { joint: above, points: surfacePoints(project, above) };
      if (last.points.length > 0) return last.points;
    }
    return [];
  };
  return (joint) => {
    const own = surfacePoints(project, joint);
    return own.length > 0 ? meetingOf(own, pointsAbove(joint)) : undefined;
  };
}

/** The numbers that joints have after an edit, without those that it deleted, or gave another parent or pivot. */
export function stillNeedingPivots(before: Project, after: Project, joints: readonly number[]): number[] {
  const matches =
    before.joints.length === after.joints.length ? undefined : matchNames(before.joints, after.joints);
  const follow = (joint: number): number | undefined => (matches && joint >= 0 ? matches.get(joint) : joint);
  const offsetOf = ({ parts }: Project, joint: number): string =>
    `${parts[indicesByJoint(parts)[joint]?.[0] ?? -1]?.offset}`;
  return joints.flatMap((old) => {
    const joint = follow(old);
    if (joint === undefined || after.joints[joint].parent !== follow(before.joints[old].parent)) return [];
    return offsetOf(before, old) === offsetOf(after, joint) ? joint : [];
  });
}
