import { isClustered } from './mesh/cluster-kinds.ts';
import type { Batch, Detail, Level } from './packed-model.ts';
import { Rows } from './rows.ts';

export interface LevelMesh extends Omit<Level, 'ranges'> {
  /** The triangles of each batch. */
  readonly indices: readonly Uint32Array[];
}

/** Lays out a level's clusters, and gives the row of their table. */
type PackClusters = (
  rows: Rows,
  vertices: Uint32Array,
  batches: readonly Batch[],
  level: LevelMesh,
) => number;

/** A table that lists none. */
const noClusters: PackClusters = (rows) => rows.reserve(1);

/** Lays out levels, nearest first, as shaders/engine/webgpu/detail.wgsl reads them. */
export function packDetail(
  vertices: Uint32Array<ArrayBuffer>,
  batches: readonly Batch[],
  meshes: readonly LevelMesh[],
  addClusters: PackClusters = noClusters,
): Detail {
  const indices = new Uint32Array(
    meshes.flatMap((mesh) => mesh.indices).reduce((sum, { length }) => sum + length, 0),
  );
  const rows = new Rows();
  rows.setWords(rows.reserve(1 + meshes.length), [meshes.length]);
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
    rows.setWords(1 + level, [table, addClusters(rows, vertices, batches, mesh)], 2);
    return { largestScale: mesh.largestScale, smallScale, ranges };
  });
  return { vertices, indices, levels, rows: rows.finish() };
}
