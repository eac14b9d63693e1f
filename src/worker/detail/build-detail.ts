import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { sizeOf } from '../../rig/box.ts';
import { jointRanges } from '../../rig/joint-ranges.ts';
import type { Rig } from '../../rig/rig.ts';
import { Feature } from '../pack/features.ts';
import { type LevelMesh, packDetail } from '../pack/pack-detail.ts';
import type { Batch, Detail, PackedModel } from '../pack/packed-model.ts';
import { inCacheOrder } from './cache-order.ts';
import { ATTRIBUTE, type RestMesh, restMesh } from './rest-mesh.ts';

export type DetailSource = Pick<PackedModel, 'detail' | 'batches' | 'binds' | 'motion' | 'restBounds'>;

/**
 * Pixels by which a level's surface may stray. With MSAA a pixel's samples are a quarter of it apart,
 * and figures a few pixels wide are all edge, so that even a fifth of a pixel changes the picture.
 */
const TOLERANCE = 0.07;
/** Pixels. The compute rasteriser takes members whose triangles' edges are typically shorter. */
const SMALL_EDGE = 8;
/** Clusters take about 50 bytes a triangle, among the rows that all models share. */
const MOST_CLUSTERED_INDICES = 3 * 100_000;
/** Each level has its own vertices, and all of them must fit in one buffer. */
const MOST_VERTEX_BYTES = 2 ** 28 / 6;
/**
 * As a share of the model's size. However small a figure shows, a coarser level moves so many of its few
 * samples that a crowd of thin-limbed figures fails the picture test.
 */
const LARGEST_ERROR = 1 / 240;
/** A crowd of figures under so many pixels has so little contrast that the test allows still less error. */
const SPECK = { pixels: 4, error: 1 / 900 };
/** A level is kept if it has at most this share of the triangles of the one before. */
const WORTHWHILE = 0.8;

const indexCount = (runs: readonly Uint32Array[]): number =>
  runs.reduce((sum, { length }) => sum + length, 0);

/** Whether clips scale some joint so far beyond its rest that the rest pose says little about its shape. */
function outgrowsRest(rig: Rig): boolean {
  return jointRanges(rig).some(({ scale: { min, max } }, joint) =>
    rig.joints[joint].scale.some((rest, axis) => Math.max(-min[axis], max[axis]) > 2 * Math.abs(rest)),
  );
}

/** The root mean square. */
function typicalEdge({ positions }: RestMesh, runs: readonly Uint32Array[]): number {
  let squares = 0;
  for (const indices of runs) {
    for (let corner = 0; corner < indices.length; corner++) {
      const from = 3 * indices[corner];
      const to = 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1];
      for (let axis = 0; axis < 3; axis++) squares += (positions[from + axis] - positions[to + axis]) ** 2;
    }
  }
  return Math.sqrt(squares / indexCount(runs));
}

/** How much a change in each attribute counts, beside a move by the model's size. `error` is a share of that size. */
function attributeWeights({ features }: Batch, error: number, size: number): number[] {
  // A change of shade shows at any size, so its weight keeps pace with the error. A texture slides like the surface.
  return new Array<number>(ATTRIBUTE.count)
    .fill(features & Feature.UNLIT ? 0 : 5 * error, ATTRIBUTE.normal)
    .fill(10 * error, ATTRIBUTE.color)
    .fill(features & (Feature.TEXTURED | Feature.EMISSIVE_TEXTURED) ? 1 : 0, ATTRIBUTE.uv)
    .fill(0.1 / size, ATTRIBUTE.pivot);
}

/** Clusters for a model and, with `simplify`, ever coarser levels. Nothing for a model that can use neither. */
export async function buildDetail(
  rig: Rig,
  model: DetailSource,
  simplify: boolean,
): Promise<Detail | undefined> {
  const { batches, detail } = model;
  // Blended members are drawn in one order, which groups by level would break.
  if (batches.length === 0 || batches.some(({ features }) => features & Feature.BLENDED)) return undefined;
  if (detail.vertices.byteLength > MOST_VERTEX_BYTES) return undefined;
  const size = Math.max(...sizeOf(model.restBounds));
  if (size === 0 || outgrowsRest(rig)) return undefined;
  const mesh = restMesh(rig, model.binds, model.motion.firstBindEntry, detail.vertices, size);
  const { positions, attributes } = mesh;

  const toLevel = (indices: Uint32Array[], error: number): LevelMesh => ({
    indices,
    largestScale: TOLERANCE / error,
    smallScale: indexCount(indices) > MOST_CLUSTERED_INDICES ? 0 : SMALL_EDGE / typicalEdge(mesh, indices),
  });
  const full = detail.levels[0].ranges.map(([first, count]) => detail.indices.subarray(first, first + count));
  const levels = [toLevel(full, 0)];
  if (simplify) await MeshoptSimplifier.ready;
  // The steps are wider for a large mesh, on which each takes longer.
  const step = indexCount(full) > MOST_CLUSTERED_INDICES ? 4 : Math.SQRT2;
  for (let error = 1 / 4000; simplify && error < LARGEST_ERROR; error *= step) {
    const runs = batches.map((batch) => {
      // Flat at rest need not be flat when morphed.
      if (batch.features & Feature.MORPHED) return full[batch.index];
      const weights = attributeWeights(batch, error, size);
      const flags = ['ErrorAbsolute', 'Permissive'] as const;
      return MeshoptSimplifier.simplifyWithAttributes(
        full[batch.index],
        positions,
        3,
        attributes,
        ATTRIBUTE.count,
        weights,
        null,
        0,
        error * size,
        [...flags],
      )[0];
    });
    const count = indexCount(runs);
    if (count > 0 && count <= WORTHWHILE * indexCount(levels[levels.length - 1].indices))
      levels.push(toLevel(runs, error * size));
  }
  const ordered = await inCacheOrder(detail.vertices, levels);
  const fine = ordered.levels.findLast(
    ({ largestScale }) => largestScale >= TOLERANCE / (SPECK.error * size),
  );
  if (fine && fine !== ordered.levels.at(-1))
    ordered.levels.push({ ...fine, largestScale: SPECK.pixels / size });
  return packDetail(ordered.vertices, batches, ordered.levels);
}
