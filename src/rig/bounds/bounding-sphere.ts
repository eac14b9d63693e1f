import { vec3d as vec3 } from 'wgpu-matrix';
import { parentsFirst } from '../hierarchy.ts';
import type { Joint, Rig, Vec3 } from '../rig.ts';
import type { BoundBox } from './bound-boxes.ts';
import { Box, centreOf, cornersOf } from './box.ts';
import type { JointRange } from './joint-ranges.ts';

export interface Sphere {
  readonly centre: Vec3;
  readonly radius: number;
}

const toVec3 = (v: ArrayLike<number>): Vec3 => [v[0], v[1], v[2]];
/** Holds each step's result, since a typed array for each would take longer to make than to fill. */
const point = vec3.create();
const load = (v: Vec3): Float64Array => vec3.set(v[0], v[1], v[2], point);

function enclose(spheres: readonly Sphere[], centre: Vec3): Sphere {
  const middle = vec3.create(...centre);
  let radius = 0;
  for (const sphere of spheres)
    radius = Math.max(radius, vec3.distance(load(sphere.centre), middle) + sphere.radius);
  return { centre, radius };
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
  const length = Math.hypot(...rest.rotation);
  const rotation = rest.rotation.map((component) => component / length);
  // Merging loses a little, but keeps the work linear in the depth of the hierarchy.
  const swept = !isFixed ? [enclose(spheres, [0, 0, 0])] : spheres.length > 64 ? [merge(spheres)] : spheres;
  return swept.map(({ centre, radius }) => ({
    centre: toVec3(
      vec3.add(
        middle,
        vec3.transformQuat(vec3.multiply(load(centre), scale.min, point), rotation, point),
        point,
      ),
    ),
    radius: radius * stretch + travel,
  }));
}

/**
 * A sphere that no pose of the rig leaves: not between keys, and not in a blend of clips. It samples nothing.
 * Working up from the leaves, a joint that turns may point its descendants any way.
 */
export function sphereAroundAllPoses(
  rig: Rig,
  boxes: readonly BoundBox[],
  ranges: readonly JointRange[],
): Sphere {
  const carried: Sphere[][] = rig.joints.map(() => []);
  for (const { joint, inverse, box } of boxes) {
    for (const corner of cornersOf(box)) {
      carried[joint].push({ centre: toVec3(vec3.transformMat4(load(corner), inverse, point)), radius: 0 });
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
