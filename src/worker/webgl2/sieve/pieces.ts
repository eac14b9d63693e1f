import type { Batch, Detail, Level } from '../../../engine/pack/packed-model.ts';
import { memoize } from '../../../rig/memoize.ts';
import { TEXELS_ACROSS } from '../data-texture.ts';
import type { Run } from '../gl-roster.ts';

/** As in shaders/sieve/piece.wgsl. */
export const TEXELS_A_BLOCK = 1024;
const MARKS_A_BLOCK = 128 * TEXELS_A_BLOCK;
/** What the sieve's textures hold: the vertices of one piece, and the blocks of one wave. */
export const MOST_PLACES = 512 * TEXELS_ACROSS;
export const MOST_BLOCKS = 512;
/** A piece takes two passes of its own, which fewer triangles do not repay. */
const FEWEST_IN_A_PIECE = 4096;

/** One batch of some of a run's members: `Piece` in shaders/sieve/piece.wgsl. */
export interface Piece {
  readonly run: Run;
  readonly batch: Batch;
  readonly firstEntry: number;
  readonly members: number;
  readonly mesh: readonly [firstVertex: number, vertices: number, firstTriangle: number, triangles: number];
  readonly firstBlock: number;
  readonly endBlock: number;
}

export function isWorthSifting(members: number, [, indexCount]: Level['ranges'][number]): boolean {
  return members * indexCount >= 3 * FEWEST_IN_A_PIECE;
}

const meshesOf = memoize(({ indices }: Detail) =>
  memoize(([firstIndex, indexCount]: Level['ranges'][number]): Piece['mesh'] => {
    const corners = indices.subarray(firstIndex, firstIndex + indexCount);
    const first = corners.reduce((least, corner) => Math.min(least, corner));
    const last = corners.reduce((most, corner) => Math.max(most, corner));
    return [first, last + 1 - first, firstIndex / 3, indexCount / 3];
  }),
);

/** Cuts the batches of a wave's runs into pieces. Those too small to pay, or for which there is no room, get none. */
export function cutPieces(runs: readonly Run[]): Piece[] {
  const pieces: Piece[] = [];
  for (const run of runs) {
    for (const batch of run.chunk.batches) {
      const range = run.level.ranges[batch.index];
      if (!isWorthSifting(run.count, range)) continue;
      const mesh = meshesOf(run.chunk.troupe.detail)(range);
      const most = Math.floor(MOST_PLACES / mesh[1]);
      const before = pieces.length;
      for (let skip = 0; skip < run.count; skip += most) {
        const members = Math.min(most, run.count - skip);
        const firstBlock = pieces.at(-1)?.endBlock ?? 0;
        const endBlock = firstBlock + Math.ceil((members * mesh[3]) / MARKS_A_BLOCK);
        if (members === 0 || endBlock > MOST_BLOCKS) {
          pieces.length = before;
          break;
        }
        pieces.push({
          run,
          batch,
          firstEntry: run.firstEntry + skip * run.stride,
          members,
          mesh,
          firstBlock,
          endBlock,
        });
      }
    }
  }
  return pieces;
}
