import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Box, sizeOf } from '../../rig/box.ts';
import { Feature } from '../pack/features.ts';
import { type LevelMesh, packDetail } from '../pack/pack-detail.ts';
import type { Detail, PackedModel } from '../pack/packed-model.ts';
import { ATTRIBUTE, type RestMesh } from './rest-mesh.ts';

const TOLERANCE = 0.2;
const SMALL_EDGE = 4;
const NORMAL = 0.02;
const COLOR = 0.05;
const UV = 0.05;
const PIVOT = 0.1;
const MOST_LEVELS = 10;
const WORTHWHILE = 0.8;

function typicalEdge({ positions }: RestMesh, runs: readonly Uint32Array[]): number {
  let [squares, edges] = [0, 0];
  for (const indices of runs) {
    for (let corner = 0; corner < indices.length; corner++, edges++) {
      const [from, to] = [3 * indices[corner], 3 * indices[corner % 3 === 2 ? corner - 2 : corner + 1]];
      for (let axis = 0; axis < 3; axis++) squares += (positions[from + axis] - positions[to + axis]) ** 2;
    }
  }
  return Math.sqrt(squares / edges);
}

export async function buildDetail(
  model: Pick<PackedModel, 'vertices' | 'batches' | 'detail'>,
  mesh: RestMesh,
  simplify: boolean,
): Promise<Detail> {
  await MeshoptSimplifier.ready;
  const { batches, detail } = model;
  const box = new Box();
  for (let at = 0; at < mesh.positions.length; at += 3)
    box.add(mesh.positions[at], mesh.positions[at + 1], mesh.positions[at + 2]);
  const size = Math.max(...sizeOf(box));
  const full = detail.levels[0].ranges.map(([first, count]) => detail.indices.subarray(first, first + count));
  const level = (indices: Uint32Array[], error: number): LevelMesh => ({
    indices,
    largestScale: TOLERANCE / error,
    smallScale: SMALL_EDGE / typicalEdge(mesh, indices),
  });
  const total = (runs: readonly Uint32Array[]): number => runs.reduce((sum, { length }) => sum + length, 0);
  const levels = [level(full, 0)];
  for (
    let error = size / 4000;
    simplify && error < size / 4 && levels.length < MOST_LEVELS;
    error *= Math.SQRT2
  ) {
    const k = error / size / 0.01;
    const runs = full.map((indices, batch) => {
      const { features } = batches[batch];
      const weights = [
        ...Array(3).fill(features & Feature.UNLIT ? 0 : NORMAL * k),
        ...Array(3).fill(COLOR * k),
        ...Array(2).fill(UV * k),
        ...Array(3).fill(PIVOT / size),
      ];
      return MeshoptSimplifier.simplifyWithAttributes(
        indices,
        mesh.positions,
        3,
        mesh.attributes,
        ATTRIBUTE.count,
        weights,
        null,
        0,
        error,
        ['ErrorAbsolute', 'Permissive'],
      )[0];
    });
    if (total(runs) > 0 && total(runs) <= WORTHWHILE * total(levels[levels.length - 1].indices))
      levels.push(level(runs, error));
  }
  return packDetail(model, levels);
}
