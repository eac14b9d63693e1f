// Clusters of triangles (meshlets), each of which one workgroup of the compute rasteriser draws together.
import { type Meshlet, MeshoptClusterizer } from 'meshoptimizer/clusterizer';
import { clusterKind, isClustered } from '../pack/mesh/cluster-kinds.ts';
import { VERTEX, VERTEX_WORDS } from '../pack/mesh/vertex-layout.ts';
import type { LevelMesh } from '../pack/pack-detail.ts';
import type { Batch } from '../pack/packed-model.ts';
import type { Rows } from '../pack/rows.ts';

/** As in cluster.wgsl. */
const MOST_VERTICES = 128;
const MOST_TRIANGLES = 192;

/** The clusters of one batch's triangles. Their `vertices` index the packed ones. */
function clustersOf(vertices: Uint32Array, indices: Uint32Array): Meshlet[] {
  if (indices.length === 0) return [];
  // meshoptimizer copies all the vertices that it is given, so it gets only this batch's.
  const first = indices.reduce((least, index) => Math.min(least, index));
  const end = indices.reduce((most, index) => Math.max(most, index)) + 1;
  const floats = new Float32Array(vertices.buffer, vertices.byteOffset);
  const built = MeshoptClusterizer.buildMeshlets(
    indices.map((index) => index - first),
    floats.subarray(first * VERTEX_WORDS, end * VERTEX_WORDS),
    VERTEX_WORDS,
    MOST_VERTICES,
    MOST_TRIANGLES,
  );
  built.vertices = built.vertices.map((index) => index + first);
  return Array.from({ length: built.meshletCount }, (_, at) => MeshoptClusterizer.extractMeshlet(built, at));
}

/** Writes a cluster's vertices and triangles, and gives the first row of its header. */
function packCluster(rows: Rows, vertices: Uint32Array, cluster: Meshlet): number[] {
  // Threads that run in step wait for the vertex with the most influences, so like ones go together.
  const weights = new Uint16Array(vertices.buffer, vertices.byteOffset).subarray(VERTEX.weights.offset / 2);
  const influences = (vertex: number): number =>
    [1, 2, 3].filter((place) => weights[2 * VERTEX_WORDS * vertex + place] > 0).length;
  const sorted = cluster.vertices.toSorted((a, b) => influences(a) - influences(b));
  const firstVertex = rows.reserve((sorted.length * VERTEX_WORDS) / 4);
  sorted.forEach((vertex, place) => {
    const words = vertices.subarray(vertex * VERTEX_WORDS, (vertex + 1) * VERTEX_WORDS);
    rows.setWords(firstVertex, words, place * VERTEX_WORDS);
  });
  const places = cluster.vertices.map((vertex) => sorted.indexOf(vertex));
  const count = cluster.triangles.length / 3;
  const triangles = rows.reserve(Math.ceil(count / 4));
  cluster.triangles.forEach((corner, at) => {
    rows.words[4 * triangles + Math.floor(at / 3)] |= places[corner] << (8 * (at % 3));
  });
  return [firstVertex, sorted.length, triangles, count];
}

/** Lays out a level's clusters, and gives the row of their table. `MeshoptClusterizer` must be ready. */
export function packClusters(
  rows: Rows,
  vertices: Uint32Array,
  batches: readonly Batch[],
  level: LevelMesh,
): number {
  const headers = (level.smallScale === 0 ? [] : batches.filter(isClustered)).flatMap((batch) => {
    const material = rows.reserve(batch.material.length / 4);
    rows.setFloats(material, batch.material);
    return clustersOf(vertices, level.indices[batch.index]).map((cluster) => [
      ...packCluster(rows, vertices, cluster),
      clusterKind(batch),
      material,
    ]);
  });
  const table = rows.reserve(1 + 2 * headers.length);
  rows.setWords(table, [headers.length]);
  for (const [index, header] of headers.entries()) rows.setWords(table + 1 + 2 * index, header);
  return table;
}
