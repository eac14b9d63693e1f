import { clusterKind, isClustered } from './cluster-kinds.ts';
import { clustersOf, sortVertices } from './clusters.ts';
import { type Batch, type Detail, type Level, shownLevels } from './packed-model.ts';
import { Rows } from './rows.ts';
import { VERTEX, VERTEX_WORDS } from './vertex-layout.ts';

export interface LevelMesh extends Omit<Level, 'ranges'> {
  /** The triangles of each batch. */
  readonly indices: readonly Uint32Array[];
}

function packClusters(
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
    const material = rows.reserve(2);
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

/** Lays out levels, nearest first, as shaders/webgpu/detail.wgsl reads them. */
export function packDetail(
  vertices: Uint32Array<ArrayBuffer>,
  batches: readonly Batch[],
  meshes: readonly LevelMesh[],
): Detail {
  const indices = new Uint32Array(
    meshes.flatMap((mesh) => mesh.indices).reduce((sum, { length }) => sum + length, 0),
  );
  const rows = new Rows();
  rows.setWords(rows.reserve(1 + meshes.length), [shownLevels(meshes), meshes.length]);
  let next = 0;
  const levels = meshes.map((mesh, level): Level => {
    const table = rows.reserve(batches.length);
    const ranges = mesh.indices.map((run, batch) => {
      const range = [next, run.length] as const;
      indices.set(run, next);
      next += run.length;
      rows.setWords(table + batch, [...range, Number(isClustered(batches[batch]))]);
      return range;
    });
    const smallScale = batches.some(isClustered) ? mesh.smallScale : 0;
    rows.setFloats(1 + level, [mesh.largestScale, smallScale]);
    rows.setWords(1 + level, [table, packClusters(rows, vertices, batches, mesh)], 2);
    return { largestScale: mesh.largestScale, castsOnly: mesh.castsOnly, smallScale, ranges };
  });
  return { vertices, indices, levels, rows: rows.finish() };
}
