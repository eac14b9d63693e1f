import { indexCount } from '../../rig/mesh-counts.ts';
import { indicesByJoint } from '../by-joint.ts';
import type { Project } from '../project.ts';
import { partMatrix } from './part-bounds.ts';

/** Points spread over a joint's surface. */
const SAMPLES = 6000;
/** Larger meshes are measured by every so many triangles. */
const TRIANGLES = 8000;

/** Twice the area of the triangle whose corners' xyz begin at these three places. */
export function twiceArea(xyz: ArrayLike<number>, a: number, b: number, c: number): number {
  let squared = 0;
  for (let i = 0, j = 1; i < 3; i++, j = (i + 1) % 3) {
    const across =
      (xyz[b + i] - xyz[a + i]) * (xyz[c + j] - xyz[a + j]) -
      (xyz[b + j] - xyz[a + j]) * (xyz[c + i] - xyz[a + i]);
    squared += across * across;
  }
  return Math.sqrt(squared);
}

/** Nine numbers a triangle. */
function trianglesOf(project: Project, joint: number): number[] {
  const parts = (indicesByJoint(project.parts)[joint] ?? [])
    .map((n) => project.parts[n])
    .filter(({ skin }) => !skin);
  const counts = parts.map(({ mesh }) => indexCount(mesh));
  const every = Math.ceil(counts.reduce((a, b) => a + b, 0) / 3 / TRIANGLES);
  const xyz: number[] = [];
  for (const [n, part] of parts.entries()) {
    const { positions, indices } = part.mesh;
    const m = partMatrix(project, part);
    for (let first = 0; first < counts[n]; first += 3 * every) {
      for (let corner = first; corner < first + 3; corner++) {
        const at = 3 * (indices?.[corner] ?? corner);
        for (let i = 0; i < 3; i++)
          xyz.push(
            m[i] * positions[at] + m[4 + i] * positions[at + 1] + m[8 + i] * positions[at + 2] + m[12 + i],
          );
      }
    }
  }
  return xyz;
}

function sample(xyz: readonly number[]): number[] {
  const areas = Array.from({ length: xyz.length / 9 }, (_, t) => twiceArea(xyz, 9 * t, 9 * t + 3, 9 * t + 6));
  const density = SAMPLES / areas.reduce((a, b) => a + b, 0);
  const points: number[] = [];
  for (let t = 0, due = 0, count = 0; t < areas.length; t++) {
    for (due += areas[t] * density; count < due; count++) {
      // The R2 sequence covers a square evenly at any count.
      const out = Math.sqrt((count * 0.754877666) % 1);
      const across = (count * 0.569840291) % 1;
      for (let a = 9 * t; a < 9 * t + 3; a++)
        points.push(xyz[a] + out * (xyz[a + 3] + across * (xyz[a + 6] - xyz[a + 3]) - xyz[a]));
    }
  }
  return points;
}

/**
 * Returns xyz of points on a joint's rigid parts, in the model's space at rest. They are spread evenly by area, since
 * the vertices of a plain box are nowhere near where it meets another.
 */
export function surfacePoints(project: Project, joint: number): readonly number[] {
  return sample(trianglesOf(project, joint));
}
