import { vec3n as vec3 } from 'wgpu-matrix';
import { Box, centreOf, sizeOf } from '../rig/box.ts';
import type { Bounds, Vec3 } from '../rig/rig.ts';
import { partMatrix } from './part-bounds.ts';
import type { Project } from './project.ts';
import { toVec3 } from './rest-pose.ts';

/** Points spread over each surface, and how many of those near the other surface are compared in pairs. */
const SAMPLES = 6000;
const COMPARED = 800;
/** Larger meshes are measured by every so many triangles. */
const TRIANGLES = 8000;
/** Surfaces this much farther apart than at their closest still meet, as a share of the smaller part. */
const CONTACT = 0.04;

type Point = number[];

function trianglesOf(project: Project, joint: number): Point[][] {
  const parts = project.parts.filter((part) => part.joint === joint && !part.skin);
  const counts = parts.map(({ mesh }) => (mesh.indices?.length ?? mesh.positions.length / 3) / 3);
  const every = Math.ceil(counts.reduce((a, b) => a + b, 0) / TRIANGLES);
  return parts.flatMap((part, n) => {
    const { positions, indices } = part.mesh;
    const matrix = partMatrix(project, part);
    const corner = (i: number): Point => {
      const at = 3 * (indices?.[i] ?? i);
      return vec3.transformMat4([positions[at], positions[at + 1], positions[at + 2]], matrix);
    };
    return Array.from({ length: Math.ceil(counts[n] / every) }, (_, t) =>
      [0, 1, 2].map((i) => corner(3 * t * every + i)),
    );
  });
}

/** Evenly by area, since the vertices of a plain box are nowhere near where it meets another. */
function surfacePoints(project: Project, joint: number): Point[] {
  const triangles = trianglesOf(project, joint);
  const areas = triangles.map(([a, b, c]) =>
    vec3.length(vec3.cross(vec3.subtract(b, a), vec3.subtract(c, a))),
  );
  const density = SAMPLES / areas.reduce((a, b) => a + b, 0);
  const points: Point[] = [];
  let due = 0;
  for (const [t, [a, b, c]] of triangles.entries()) {
    for (due += areas[t] * density; points.length < due; ) {
      // The R2 sequence covers a square evenly at any count.
      const [u, v] = [(points.length * 0.754877666) % 1, (points.length * 0.569840291) % 1];
      points.push(vec3.lerp(a, vec3.lerp(b, c, v), Math.sqrt(u)));
    }
  }
  return points;
}

const boxOf = (points: readonly Point[]): Bounds =>
  points.reduce((box, [x, y, z]) => box.add(x, y, z), new Box());

/** The points that are within `slack` of being the nearest, by `distanceOf`. */
function nearest(points: readonly Point[], distanceOf: (point: Point) => number, slack: number): Point[] {
  const distances = points.map(distanceOf);
  const least = Math.min(...distances);
  return points.filter((_, i) => distances[i] <= least + slack);
}

function facing(points: readonly Point[], { min, max }: Bounds, slack: number): Point[] {
  const outside = (point: Point, axis: number): number =>
    Math.max(min[axis] - point[axis], point[axis] - max[axis], 0);
  const near = nearest(
    points,
    (p) => Math.sqrt(outside(p, 0) ** 2 + outside(p, 1) ** 2 + outside(p, 2) ** 2),
    slack,
  );
  const every = Math.ceil(near.length / COMPARED);
  return near.filter((_, i) => i % every === 0);
}

function distanceToAny(point: Point, others: readonly Point[]): number {
  let least = Infinity;
  for (const other of others) least = Math.min(least, vec3.distanceSq(point, other));
  return Math.sqrt(least);
}

/**
 * Where a joint's parts meet those of the nearest joint above it that has any, in the model's space at rest.
 * With nothing to meet, the middle of their base. Undefined if the joint has no rigid part.
 */
export function suggestPivot(project: Project, joint: number): Vec3 | undefined {
  const own = surfacePoints(project, joint);
  if (own.length === 0) return undefined;
  let other: Point[] = [];
  for (let above = project.joints[joint].parent; above >= 0 && other.length === 0; ) {
    other = surfacePoints(project, above);
    above = project.joints[above].parent;
  }
  const boxes = [boxOf(own), boxOf(other)];
  if (other.length === 0) return [centreOf(boxes[0])[0], boxes[0].min[1], centreOf(boxes[0])[2]];
  const slack = CONTACT * Math.min(...boxes.map((box) => Math.hypot(...sizeOf(box))));
  const theirs = facing(other, boxes[0], slack);
  const touching = nearest(facing(own, boxes[1], slack), (point) => distanceToAny(point, theirs), slack);
  // Finer digits would be the noise of the sampling, and would set a left and a right limb apart.
  const perUnit = 10 ** -Math.floor(Math.log10(slack / 2));
  return toVec3(centreOf(boxOf(touching)).map((x) => Math.round(x * perUnit) / perUnit));
}
