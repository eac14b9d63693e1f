import { mat4d as mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../rig/binds.ts';
import { vertexPoser } from '../../rig/sample/skin.ts';
import { type Camera, distanceToTarget, viewProjection } from '../../view/camera.ts';
import type { Figure } from '../posing/figure-at.ts';
import type { CoarseMesh } from './coarse-mesh.ts';
import type { OutlineMesh } from './outline-meshes.ts';

/** A camera, and the size of its picture in pixels. */
export interface CameraView {
  readonly camera: Camera;
  readonly width: number;
  readonly height: number;
}

/** What takes the outline, such as a `Path2D`. */
export interface PathSink {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
}

/** x and y in the picture for each vertex of the outline mesh. */
function projectMesh(
  { part, coarse }: OutlineMesh,
  { pose, worlds }: Figure,
  clip: Float64Array,
  view: CameraView,
): Float32Array {
  const rigid = mat4.scale(mat4.translation([...part.offset]), [...part.stretch]);
  const matrices = bindsOf(part).map(({ joint, inverse }) =>
    mat4.multiply(mat4.multiply(clip, worlds[joint]), part.skin ? inverse : rigid),
  );
  const posed = vertexPoser(part.mesh, part.skin && part.mesh.influences, matrices, pose[part.joint].weights);
  const nearest = 1e-3 * Math.min(distanceToTarget(view.camera), 1);
  const points = new Float32Array(2 * coarse.vertices.length);
  for (let n = 0; n < coarse.vertices.length; n++) {
    const point = posed(coarse.vertices[n]);
    const depth = Math.max(point[3], nearest);
    points[2 * n] = (view.width / 2) * (1 + point[0] / depth);
    points[2 * n + 1] = (view.height / 2) * (1 - point[1] / depth);
  }
  return points;
}

/** With every triangle turned the same way, shared edges cancel. What is left joins up into loops. */
function traceLoops({ corners, edges, sides }: CoarseMesh, points: Float32Array, path: PathSink): void {
  const flow = new Int16Array(edges.length / 2);
  for (let at = 0; at < corners.length; at += 3) {
    const a = 2 * corners[at];
    const b = 2 * corners[at + 1];
    const c = 2 * corners[at + 2];
    const area =
      (points[b] - points[a]) * (points[c + 1] - points[a + 1]) -
      (points[b + 1] - points[a + 1]) * (points[c] - points[a]);
    const way = area < 0 ? -1 : 1;
    flow[sides[at]] += a < b ? way : -way;
    flow[sides[at + 1]] += b < c ? way : -way;
    flow[sides[at + 2]] += c < a ? way : -way;
  }
  // Each vertex has a linked list of the steps that leave it. 0 ends a list.
  const first = new Int32Array(points.length / 2);
  const [goals, others] = [[0], [0]];
  for (let edge = 0; edge < flow.length; edge++) {
    for (let left = Math.abs(flow[edge]); left > 0; left--) {
      const from = edges[2 * edge + Number(flow[edge] < 0)];
      others.push(first[from]);
      first[from] = goals.push(edges[2 * edge + Number(flow[edge] > 0)]) - 1;
    }
  }
  for (let start = 0; start < first.length; start++) {
    if (first[start] === 0) continue;
    path.moveTo(points[2 * start], points[2 * start + 1]);
    for (let vertex = start; first[vertex] > 0; ) {
      const step = first[vertex];
      first[vertex] = others[step];
      vertex = goals[step];
      path.lineTo(points[2 * vertex], points[2 * vertex + 1]);
    }
  }
}

/** Traces loops which, filled by the nonzero rule, cover just what the meshes cover in the picture. */
export function traceSilhouette(
  outlineMeshes: readonly OutlineMesh[],
  figure: Figure,
  view: CameraView,
  path: PathSink,
): void {
  const { camera, width, height } = view;
  const clip = mat4.translate(
    viewProjection(camera, width / height),
    camera.eye.map((value) => -value),
  );
  for (const outlineMesh of outlineMeshes)
    traceLoops(outlineMesh.coarse, projectMesh(outlineMesh, figure, clip, view), path);
}
