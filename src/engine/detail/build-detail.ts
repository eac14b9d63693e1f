import { MeshoptClusterizer } from 'meshoptimizer/clusterizer';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { sizeOf } from '../../rig/bounds/box.ts';
import { jointRanges, outgrows } from '../../rig/bounds/joint-ranges.ts';
import type { Rig } from '../../rig/rig.ts';
import type { LodSource } from '../models/lod-jobs.ts';
import { Feature, isBlended } from '../pack/features.ts';
import { VERTEX_WORDS } from '../pack/mesh/vertex-layout.ts';
import { type LevelMesh, packDetail } from '../pack/pack-detail.ts';
import type { Batch, Detail } from '../pack/packed-model.ts';
import { chooseLevels } from './choose-levels.ts';
import { packClusters } from './clusters.ts';
import { RestMesh } from './rest-mesh.ts';
import { hasHighValence, keepAsItIs, type Submesh, simplify, trianglesIn } from './simplify.ts';

/**
 * Pixels. The compute rasteriser takes members whose triangles' edges are typically shorter than the first,
 * and all shorter than the second, which bounds the time that one thread can spend on one triangle.
 */
const [SMALL_EDGE, LONGEST_EDGE] = [16, 300];
/** Clusters take about 50 bytes a triangle, among the rows that all models share. */
const MOST_CLUSTERED_TRIANGLES = 100_000;
/** Each level has its own vertices, and all of them must fit in one buffer. */
const MOST_VERTEX_BYTES = 2 ** 28 / 6;

/** `typical` is the root mean square. */
function measureEdges(
  { positions }: RestMesh,
  runs: readonly Uint32Array[],
): { typical: number; longest: number } {
  let [squares, largest, corners] = [0, 0, 0];
  for (const indices of runs) {
    for (let corner = 0; corner < indices.length; corner++, corners++) {
      const from = 3 * indices[corner];
      const to = 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      let square = 0;
      for (let axis = 0; axis < 3; axis++) square += (positions[from + axis] - positions[to + axis]) ** 2;
      squares += square;
      largest = Math.max(largest, square);
    }
  }
  return { typical: Math.sqrt(squares / corners), longest: Math.sqrt(largest) };
}

/** Lays the submeshes' vertices end to end, each submesh once, and gives the indices of each into those. */
function joinSubmeshes(submeshes: readonly Submesh[]): [Uint32Array<ArrayBuffer>, Map<Submesh, Uint32Array>] {
  const distinct = [...new Set(submeshes)];
  const joined = new Uint32Array(distinct.reduce((sum, { vertices }) => sum + vertices.length, 0));
  const runs = new Map<Submesh, Uint32Array>();
  let first = 0;
  for (const submesh of distinct) {
    joined.set(submesh.vertices, first * VERTEX_WORDS);
    runs.set(
      submesh,
      submesh.indices.map((index) => first + index),
    );
    first += submesh.vertices.length / VERTEX_WORDS;
  }
  return [joined, runs];
}

/** Clusters for a model and, with `simplified`, coarser levels. Nothing for a model that can use neither. */
export async function buildDetail(
  rig: Rig,
  model: LodSource,
  simplified: boolean,
): Promise<Detail | undefined> {
  const { batches, detail } = model;
  if (batches.every(({ features }) => isBlended(features))) return undefined;
  if (detail.vertices.byteLength > MOST_VERTEX_BYTES) return undefined;
  const size = Math.max(...sizeOf(model.restBounds));
  if (size === 0 || outgrows(rig.joints, jointRanges(rig))) return undefined;
  await Promise.all([MeshoptClusterizer.ready, MeshoptEncoder.ready, MeshoptSimplifier.ready]);
  const mesh = new RestMesh(rig, model, size);
  const full = detail.levels[0].ranges.map(([first, count]) => detail.indices.subarray(first, first + count));
  const isHighValence = hasHighValence(mesh, full);
  const originals = batches.map((batch) =>
    isHighValence[batch.index]
      ? keepAsItIs(mesh, full[batch.index])
      : simplify(mesh, batch, full[batch.index], 0, size),
  );
  // Flat at rest need not be flat when morphed, and blended parts are drawn at full detail.
  const isFixed = ({ index, features }: Batch): boolean =>
    isHighValence[index] || (features & Feature.MORPHED) !== 0 || isBlended(features);
  const submeshesAt = (error: number): Submesh[] =>
    batches.map((batch) =>
      error === 0 || isFixed(batch)
        ? originals[batch.index]
        : simplify(mesh, batch, full[batch.index], error, size),
    );
  const triangles = trianglesIn(originals);
  const { typical, longest } = measureEdges(mesh, full);
  const hasLevels = simplified && !batches.every(isFixed);
  const choices = hasLevels
    ? chooseLevels(size, submeshesAt)
    : [{ submeshes: originals, largestScale: Infinity }];
  const [vertices, runs] = joinSubmeshes(choices.flatMap(({ submeshes }) => submeshes));
  const levels = choices.map(({ submeshes, largestScale }): LevelMesh => {
    const count = trianglesIn(submeshes);
    // Fewer triangles share the same surface.
    const smallScale = (SMALL_EDGE / typical) * Math.sqrt(count / triangles);
    return {
      indices: submeshes.map((submesh) => runs.get(submesh) as Uint32Array),
      largestScale,
      smallScale:
        isHighValence.includes(true) || count > MOST_CLUSTERED_TRIANGLES
          ? 0
          : Math.min(smallScale, LONGEST_EDGE / longest),
    };
  });
  return packDetail(vertices, batches, levels, packClusters);
}
