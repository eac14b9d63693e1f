import type { Mesh, Vec3 } from '../rig/rig.ts';
import { type Rgb, toLinear } from '../view/color.ts';
import type { Shape } from './shapes.ts';

/** Along the polygon's normal, and twice as long as its area (Newell's method). */
function areaVector(points: readonly Vec3[], corners: readonly number[]): number[] {
  const sum = [0, 0, 0];
  for (let i = 0; i < corners.length; i++) {
    const a = points[corners[i]];
    const b = points[corners[(i + 1) % corners.length]];
    sum[0] += (a[1] - b[1]) * (a[2] + b[2]);
    sum[1] += (a[2] - b[2]) * (a[0] + b[0]);
    sum[2] += (a[0] - b[0]) * (a[1] + b[1]);
  }
  return sum;
}

/** A mesh, and for each of its vertices the index of the shape that it came from. */
export interface ShapeMesh {
  readonly mesh: Mesh;
  readonly sources: readonly number[];
}

/** Normals are weighted by area, so that a broad face stays flat and its narrow bevel looks round. */
export function meshShapes(shapes: readonly Shape[]): ShapeMesh {
  const positions: number[] = [];
  const normals: number[] = [];
  const colors: number[] = [];
  const indices: number[] = [];
  const sources: number[] = [];
  shapes.forEach(({ points, faces }, source) => {
    const patches = new Map<Rgb, { linear: Rgb; vertexAt: number[] }>();
    for (const { corners, color } of faces) {
      const patch = patches.get(color) ?? { linear: toLinear(color), vertexAt: [] };
      patches.set(color, patch);
      const { linear, vertexAt } = patch;
      const area = areaVector(points, corners);
      for (let i = 0; i < corners.length; i++) {
        const corner = corners[i];
        if (vertexAt[corner] === undefined) {
          vertexAt[corner] = sources.push(source) - 1;
          positions.push(points[corner][0], points[corner][1], points[corner][2]);
          colors.push(linear[0], linear[1], linear[2], 1);
          normals.push(0, 0, 0);
        }
        for (let axis = 0; axis < 3; axis++) normals[3 * vertexAt[corner] + axis] += area[axis];
        if (i >= 2) indices.push(vertexAt[corners[0]], vertexAt[corners[i - 1]], vertexAt[corner]);
      }
    }
  });
  for (let i = 0; i < normals.length; i += 3) {
    const length = Math.hypot(normals[i], normals[i + 1], normals[i + 2]);
    for (let axis = 0; axis < 3; axis++) normals[i + axis] /= length;
  }
  const mesh = {
    positions: new Float32Array(positions),
    normals: new Float32Array(normals),
    colors: new Float32Array(colors),
    indices: new Uint32Array(indices),
  };
  return { mesh, sources };
}
