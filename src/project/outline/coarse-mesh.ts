import { sizeOf } from '../../rig/bounds/box.ts';
import type { Mesh } from '../../rig/rig.ts';
import { inSlices, type Pause } from '../../rig/threads/time-slice.ts';
import { meshBounds } from '../rigging/part-bounds.ts';
import { twiceArea } from '../rigging/surface-points.ts';

/** A few welded triangles with the outline of a mesh, and their edges. */
export interface CoarseMesh {
  /** The mesh's vertex that each of these stands for. */
  readonly vertices: Uint32Array;
  /** Three of `vertices` a triangle. */
  readonly corners: Uint32Array;
  /** Two of `vertices` an edge, the lower first. */
  readonly edges: Uint32Array;
  /** For each corner, the edge that leads on from it. */
  readonly sides: Uint32Array;
}

/** Cells along the mesh's longest side, at most. Three such indices fit in one number. */
const FINEST = 2 ** 16;

function areaOf(positions: Float32Array, corners: Uint32Array): number {
  let area = 0;
  for (let at = 0; at < corners.length; at += 3)
    area += twiceArea(positions, 3 * corners[at], 3 * corners[at + 1], 3 * corners[at + 2]) / 2;
  return area;
}

/** Returns the number of a key, counting up as new ones come. */
function numberOf(numbers: Map<number, number>, key: number): number {
  let number = numbers.get(key);
  if (number === undefined) {
    number = numbers.size;
    numbers.set(key, number);
  }
  return number;
}

/** Merges the vertices of these triangles of a mesh on a grid that leaves about `most` of them. */
export async function coarsen(
  mesh: Mesh,
  triangles: Uint32Array,
  most: number,
  pause: Pause,
): Promise<CoarseMesh> {
  const { positions } = mesh;
  const bounds = meshBounds(mesh);
  const inParts = (work: (corners: Uint32Array) => void): Promise<void> =>
    inSlices(triangles.length / 3, (first, end) => work(triangles.subarray(3 * first, 3 * end)), pause);
  let area = 0;
  if (triangles.length > 3 * most)
    await inParts((corners) => {
      area += areaOf(positions, corners);
    });
  const weld = Math.max(...sizeOf(bounds)) / FINEST || 1;
  const cell = Math.max(Math.sqrt((2.5 * area) / most), weld);

  const cells = new Map<number, number>();
  const merged = new Int32Array(positions.length / 3).fill(-1);
  const vertices: number[] = [];
  const merge = (vertex: number): number => {
    if (merged[vertex] >= 0) return merged[vertex];
    let key = 0;
    for (let axis = 0; axis < 3; axis++)
      key = key * 2 * FINEST + Math.round((positions[3 * vertex + axis] - bounds.min[axis]) / cell);
    merged[vertex] = numberOf(cells, key);
    vertices[merged[vertex]] ??= vertex;
    return merged[vertex];
  };
  const corners: number[] = [];
  await inParts((fine) => {
    for (let at = 0; at < fine.length; at += 3) {
      const a = merge(fine[at]);
      const b = merge(fine[at + 1]);
      const c = merge(fine[at + 2]);
      if (a !== b && b !== c && c !== a) corners.push(a, b, c);
    }
  });

  const known = new Map<number, number>();
  const edges: number[] = [];
  const sides = corners.map((from, at) => {
    const to = corners[at % 3 === 2 ? at - 2 : at + 1];
    const [low, high] = [Math.min(from, to), Math.max(from, to)];
    const edge = numberOf(known, low * vertices.length + high);
    if (2 * edge === edges.length) edges.push(low, high);
    return edge;
  });
  return {
    vertices: Uint32Array.from(vertices),
    corners: Uint32Array.from(corners),
    edges: Uint32Array.from(edges),
    sides: Uint32Array.from(sides),
  };
}
