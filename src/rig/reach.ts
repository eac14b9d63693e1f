import { vec3d as vec3 } from 'wgpu-matrix';
import type { BoundBox } from './bound-boxes.ts';
import { Box, centreOf, cornersOf } from './box.ts';
import { parentsFirst } from './hierarchy.ts';
import type { JointRange } from './joint-ranges.ts';
import type { Joint, Rig, Vec3 } from './rig.ts';

export interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

const toVec3 = (v: ArrayLike<number>): Vec3 => [v[0], v[1], v[2]];

function enclose(spheres: readonly Sphere[], centre: Vec3): Sphere {
  const reaches = spheres.map((sphere) => vec3.distance([...sphere.centre], [...centre]) + sphere.radius);
  return { centre, radius: reaches.reduce((a, b) => Math.max(a, b), 0) };
}

function merge(spheres: readonly Sphere[]): Sphere {
  const box = new Box();
  for (const {
    centre: [x, y, z],
    radius: r,
  } of spheres)
    box.add(x - r, y - r, z - r).add(x + r, y + r, z + r);
  return enclose(spheres, centreOf(box.toBounds()));
}

/** Spheres in a joint's parent's space that hold `spheres` wherever the joint takes them. */
function sweep(spheres: Sphere[], rest: Joint, { translation, scale, turns }: JointRange): Sphere[] {
  const stretch = Math.max(...scale.min.map(Math.abs), ...scale.max.map(Math.abs));
  const travel = vec3.distance(translation.min, translation.max) / 2;
  const middle = vec3.midpoint(translation.min, translation.max);
  const isFixed = !turns && vec3.equals(scale.min, scale.max);
  const rotation = rest.rotation.map((component) => component / Math.hypot(...rest.rotation));
  // Merging loses a little, but keeps the work linear in the depth of the hierarchy.
  const swept = !isFixed ? [enclose(spheres, [0, 0, 0])] : spheres.length > 64 ? [merge(spheres)] : spheres;
  return swept.map(({ centre, radius }) => ({
    centre: toVec3(vec3.add(middle, vec3.transformQuat(vec3.multiply([...centre], scale.min), rotation))),
    radius: radius * stretch + travel,
  }));
}

/**
 * A sphere that no pose of the rig leaves: not between keys, and not in a blend of clips. It samples nothing.
 * Working up from the leaves, a joint that turns may point its descendants any way.
 */
export function reachOf(rig: Rig, boxes: readonly BoundBox[], ranges: readonly JointRange[]): Sphere {
  const carried: Sphere[][] = rig.joints.map(() => []);
  for (const { joint, inverse, box } of boxes) {
    for (const corner of cornersOf(box)) {
      carried[joint].push({ centre: toVec3(vec3.transformMat4([...corner], inverse)), radius: 0 });
    }
  }
  const roots: Sphere[] = [];
  for (const joint of parentsFirst(rig.joints).reverse()) {
    const rest = rig.joints[joint];
    if (carried[joint].length > 0)
      (carried[rest.parent] ?? roots).push(...sweep(carried[joint], rest, ranges[joint]));
  }
  return merge(roots);
}
