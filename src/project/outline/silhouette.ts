import { mat4d as mat4 } from 'wgpu-matrix';
import { bindsOf } from '../../rig/binds.ts';
import { type Camera, distanceToTarget, viewProjection } from '../../view/camera.ts';
import type { Figure } from '../posing/figure-at.ts';
import type { CoarseMesh } from './coarse-mesh.ts';
import type { Shell } from './shells.ts';

/** A camera, and the size of its picture in pixels. */
export interface Sight {
  readonly camera: Camera;
  readonly width: number;
  readonly height: number;
}

/** What takes the outline, such as a `Path2D`. */
export interface Pen {
  moveTo(x: number, y: number): void;
  lineTo(x: number, y: number): void;
}

/** x and y in the picture for each of the shell's vertices. */
function projectShell(
  { part, coarse }: Shell,
  { pose, worlds }: Figure,
  clip: Float64Array,
  sight: Sight,
): Float32Array {
  const { positions, targets = [] } = part.mesh;
  const influences = part.skin && part.mesh.influences;
  const rigid = mat4.scale(mat4.translation([...part.offset]), [...part.stretch]);
  const matrices = bindsOf(part).map(({ joint, inverse }) =>
    mat4.multiply(mat4.multiply(clip, worlds[joint]), part.skin ? inverse : rigid),
  );
  const morphs = targets
    .map(({ positions: offsets }, target) => ({ offsets, weight: pose[part.joint].weights[target] }))
    .filter(({ offsets, weight }) => offsets && weight !== 0) as { offsets: Float32Array; weight: number }[];
  const nearest = 1e-3 * Math.min(distanceToTarget(sight.camera), 1);
  const points = new Float32Array(2 * coarse.vertices.length);
  for (let n = 0; n < coarse.vertices.length; n++) {
    const vertex = coarse.vertices[n];
    let x = positions[3 * vertex];
    let y = positions[3 * vertex + 1];
    let z = positions[3 * vertex + 2];
    for (const { offsets, weight } of morphs) {
      x += weight * offsets[3 * vertex];
      y += weight * offsets[3 * vertex + 1];
      z += weight * offsets[3 * vertex + 2];
    }
    let right = 0;
    let up = 0;
    let depth = 0;
    for (let at = 4 * vertex, end = at + (influences ? 4 : 1); at < end; at++) {
      const weight = influences ? influences.weights[at] : 1;
      if (weight === 0) continue;
      const m = matrices[influences ? influences.joints[at] : 0];
      right += weight * (m[0] * x + m[4] * y + m[8] * z + m[12]);
      up += weight * (m[1] * x + m[5] * y + m[9] * z + m[13]);
      depth += weight * (m[3] * x + m[7] * y + m[11] * z + m[15]);
    }
    depth = Math.max(depth, nearest);
    points[2 * n] = (sight.width / 2) * (1 + right / depth);
    points[2 * n + 1] = (sight.height / 2) * (1 - up / depth);
  }
  return points;
}

/** With every triangle turned the same way, shared edges cancel. What is left joins up into loops. */
function traceLoops({ corners, edges, sides }: CoarseMesh, points: Float32Array, pen: Pen): void {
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
    pen.moveTo(points[2 * start], points[2 * start + 1]);
    for (let vertex = start; first[vertex] > 0; ) {
      const step = first[vertex];
      first[vertex] = others[step];
      vertex = goals[step];
      pen.lineTo(points[2 * vertex], points[2 * vertex + 1]);
    }
  }
}

/** Traces loops which, filled by the nonzero rule, cover just what the shells cover in the picture. */
export function traceSilhouette(shells: readonly Shell[], figure: Figure, sight: Sight, pen: Pen): void {
  const { camera, width, height } = sight;
  const clip = mat4.translate(
    viewProjection(camera, width / height),
    camera.eye.map((value) => -value),
  );
  for (const shell of shells) traceLoops(shell.coarse, projectShell(shell, figure, clip, sight), pen);
}
