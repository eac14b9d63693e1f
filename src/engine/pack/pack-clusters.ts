import { clusterKind, isClustered } from './cluster-kinds.ts';
import { clustersOf, sortVertices } from './clusters.ts';
import type { LevelMesh } from './pack-detail.ts';
import type { Batch } from './packed-model.ts';
import type { Rows } from './rows.ts';
import { VERTEX, VERTEX_WORDS } from './vertex-layout.ts';

/** Lays out a level's clusters for the compute rasteriser, and gives the row of their table. */
export function packClusters(
  rows: Rows,
  vertices: Uint32Array,
  batches: readonly Batch[],
  level: LevelMesh,
): number {
  const weights = new Uint16Array(vertices.buffer, vertices.byteOffset).subarray(VERTEX.weights.offset / 2);
  // Threads that run in step wait for the one whose vertex has the most.
  const influences = (vertex: number): number =>
    [1, 2, 3].filter((place) => weights[2 * VERTEX_WORDS * vertex + place] > 0).length;
  const clusters = batches.flatMap((batch, index) => {
    if (!isClustered(batch) || level.smallScale === 0) return [];
    const material = rows.reserve(batch.material.length / 4);
    rows.setFloats(material, batch.material);
    const look = [clusterKind(batch), material];
    return clustersOf(level.indices[index]).map((cluster) => ({
      ...sortVertices(cluster, influences),
      look,
    }));
  });
  const table = rows.reserve(1 + 2 * clusters.length);
  rows.setWords(table, [clusters.length]);
  clusters.forEach((cluster, index) => {
    const firstVertex = rows.reserve((cluster.vertices.length * VERTEX_WORDS) / 4);
    cluster.vertices.forEach((vertex, place) => {
      rows.setWords(
        firstVertex,
        vertices.subarray(vertex * VERTEX_WORDS, (vertex + 1) * VERTEX_WORDS),
        place * VERTEX_WORDS,
      );
    });
    const triangles = rows.reserve(Math.ceil(cluster.triangles.length / 4));
    rows.setWords(triangles, cluster.triangles);
    rows.setWords(table + 1 + 2 * index, [
      firstVertex,
      cluster.vertices.length,
      triangles,
      cluster.triangles.length,
      ...cluster.look,
    ]);
  });
  return table;
}
