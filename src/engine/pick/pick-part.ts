// Where a ray meets a part as it is posed. Vertices go into the ray's own space, in which it runs along -Z from
// the origin, so that a triangle is hit when its outline surrounds (0, 0).
import { mat4d as mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../rig/binds.ts';
import type { Part } from '../../rig/rig.ts';
import { vertexPoser } from '../../rig/sample/skin.ts';
import type { Segment } from './ray-tests.ts';

export interface PartHit {
  readonly distance: number;
  /** The joint that moves the point most. */
  readonly joint: number;
  /** Of the triangle, in the ray's space, towards the eye. Of any length. */
  readonly normal: readonly [number, number, number];
}

/** The bind with most weight at a point that has these shares of three vertices. */
function heaviestBind({ mesh, skin }: Part, vertices: readonly number[], shares: readonly number[]): number {
  if (!skin || !mesh.influences) return 0;
  const { joints, weights } = mesh.influences;
  const sums = skin.joints.map(() => 0);
  vertices.forEach((vertex, corner) => {
    for (let i = 4 * vertex; i < 4 * vertex + 4; i++) sums[joints[i]] += shares[corner] * weights[i];
  });
  return sums.indexOf(Math.max(...sums));
}

/** The nearest hit on a face that is drawn. `toRay` gives each joint's matrix into the ray's space. */
export function pickPart(
  part: Part,
  toRay: (joint: number) => Float64Array,
  morphWeights: Float32Array,
  { near, far }: Segment,
): PartHit | undefined {
  const binds = bindsOf(part);
  const transforms = binds.map(({ joint, inverse }) => mat4.multiply(toRay(joint), inverse));
  const pose = vertexPoser(part.mesh, part.skin && part.mesh.influences, transforms, morphWeights);
  const points = new Float64Array(part.mesh.positions.length);
  for (let vertex = 0; 3 * vertex < points.length; vertex++) {
    const point = pose(vertex);
    for (let axis = 0; axis < 3; axis++) points[3 * vertex + axis] = point[axis];
  }
  const { indices } = part.mesh;
  let hit: PartHit | undefined;
  for (let corner = 0; corner < (indices?.length ?? points.length / 3); corner += 3) {
    const a = 3 * (indices ? indices[corner] : corner);
    const b = 3 * (indices ? indices[corner + 1] : corner + 1);
    const c = 3 * (indices ? indices[corner + 2] : corner + 2);
    // Neighbours work out a shared edge from the same products, so no ray slips between them.
    const u = points[b] * points[c + 1] - points[c] * points[b + 1];
    const v = points[c] * points[a + 1] - points[a] * points[c + 1];
    const w = points[a] * points[b + 1] - points[b] * points[a + 1];
    if ((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) continue;
    const area = u + v + w;
    const distance = -(u * points[a + 2] + v * points[b + 2] + w * points[c + 2]) / area;
    if (!(distance >= near && distance <= (hit?.distance ?? far))) continue;
    const bind = heaviestBind(part, [a / 3, b / 3, c / 3], [u / area, v / area, w / area]);
    if (!part.material.twoSided && area * mat4.determinant(transforms[bind]) < 0) continue;
    const [first, second] = [b, c].map((end) =>
      [0, 1, 2].map((axis) => points[end + axis] - points[a + axis]),
    );
    const x = (first[1] * second[2] - first[2] * second[1]) / area;
    const y = (first[2] * second[0] - first[0] * second[2]) / area;
    hit = { distance, joint: binds[bind].joint, normal: [x, y, 1] };
  }
  return hit;
}
