import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { vec3 } from 'wgpu-matrix';
import { ANY_TEXTURE, Feature } from '../pack/features.ts';
import type { Batch } from '../pack/packed-model.ts';
import { ATTRIBUTE, type RestMesh } from './rest-mesh.ts';

/** One batch's triangles, over packed vertices of their own. */
export interface Submesh {
  readonly vertices: Uint32Array<ArrayBuffer>;
  readonly indices: Uint32Array;
  /** In the model's units: how far it strays from the original, as the simplifier measures that, and its area at rest. */
  readonly error: number;
  readonly area: number;
}

export const trianglesIn = (submeshes: readonly Submesh[]): number =>
  submeshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);

/** How much a change in each attribute counts, beside a move by the model's size. `error` is a share of that size. */
function attributeWeights({ features }: Batch, error: number, size: number): number[] {
  // A change of shade shows at any size, so its weight keeps pace with the error. A texture has edges all over the
  // surface, so its sliding shows more than the outline's. A pivot's error is a vertex's when its joint turns by 60°.
  return new Array<number>(ATTRIBUTE.count)
    .fill(features & Feature.UNLIT ? 0 : 5 * error, ATTRIBUTE.normal)
    .fill(10 * error, ATTRIBUTE.color)
    .fill(features & ANY_TEXTURE ? 3 : 0, ATTRIBUTE.uv)
    .fill(1 / size, ATTRIBUTE.pivot);
}

/**
 * The time that meshoptimizer takes grows with the pairs of triangles that meet in a point. An ordinary mesh has about
 * 3 for each corner. One fan of 5,000 triangles has 12 million.
 */
const mostPairs = (corners: number): number => 1.2e7 + 50 * corners;

/** For each run of indices, whether too many of its triangles share one vertex for meshoptimizer to take it. */
export function hasHighValence({ positions }: RestMesh, runs: readonly Uint32Array[]): boolean[] {
  const points = MeshoptSimplifier.generatePositionRemap(positions, 3);
  const counts = new Uint32Array(points.length);
  return runs.map((run) => {
    const pairs = run.reduce((sum, vertex) => sum + counts[points[vertex]]++, 0);
    for (const vertex of run) counts[points[vertex]] = 0;
    return pairs > mostPairs(run.length);
  });
}

/** Takes the new number of each vertex, and how many are used. Gives the former number of each. */
function toOrigins([places, count]: [Uint32Array, number]): Uint32Array {
  const origins = new Uint32Array(count);
  for (let from = 0; from < places.length; from++) if (places[from] < count) origins[places[from]] = from;
  return origins;
}

function surfaceArea(positions: Float32Array, indices: Uint32Array): number {
  const [first, second] = [vec3.create(), vec3.create()];
  let area = 0;
  for (let corner = 0; corner < indices.length; corner += 3) {
    for (let axis = 0; axis < 3; axis++) {
      const origin = positions[3 * indices[corner] + axis];
      first[axis] = positions[3 * indices[corner + 1] + axis] - origin;
      second[axis] = positions[3 * indices[corner + 2] + axis] - origin;
    }
    area += vec3.length(vec3.cross(first, second, first)) / 2;
  }
  return area;
}

/** A batch's triangles, in the order that they have. */
export function keepAsItIs(mesh: RestMesh, run: Uint32Array): Submesh {
  const indices = run.slice();
  const origins = toOrigins(MeshoptSimplifier.compactMesh(indices));
  return {
    vertices: mesh.repack(origins, mesh.positions, mesh.attributes),
    indices,
    error: 0,
    area: surfaceArea(mesh.positions, run),
  };
}

/**
 * Orders triangles so that a GPU skins as few vertices twice as it can, and their vertices by first use.
 * Changes `indices`, and gives the former number of each vertex.
 */
function reorder(indices: Uint32Array): Uint32Array {
  return indices.length === 0 ? indices : toOrigins(MeshoptEncoder.reorderMesh(indices, true, false));
}

/** A batch's triangles, straying by at most `limit`, in a model of that `size`. With 0 they are only reordered. */
export function simplify(
  mesh: RestMesh,
  batch: Batch,
  run: Uint32Array,
  limit: number,
  size: number,
): Submesh {
  let indices = run.slice();
  let { positions, attributes } = mesh;
  let error = 0;
  if (limit > 0) {
    [positions, attributes] = [positions.slice(), attributes.slice()];
    const weights = attributeWeights(batch, limit / size, size);
    const [count, measured] = MeshoptSimplifier.simplifyWithUpdate(
      indices,
      positions,
      3,
      attributes,
      ATTRIBUTE.count,
      weights,
      null,
      0,
      limit,
      ['ErrorAbsolute', 'Permissive'],
    );
    indices = indices.subarray(0, count);
    error = measured;
  }
  const area = surfaceArea(positions, indices);
  return { vertices: mesh.repack(reorder(indices), positions, attributes), indices, error, area };
}
