import type { Rig } from '../../rig/rig.ts';
import { type Choice, chooseCasters, chooseLevels, type Rung } from './choose-levels.ts';
import { mipmapsOf } from './mipmaps.ts';
import type { Figure } from './project.ts';
import { Rehearsal } from './rehearsal.ts';
import { type Piece, trianglesIn } from './simplify.ts';

/** As shares of the model's size. */
const [FINEST_ERROR, COARSEST_ERROR] = [1 / 8000, 1 / 20];
/** With more triangles, the ladder has fewer rungs, and its finest stands in for the original in rehearsals. */
const MANY_TRIANGLES = 20_000;

/** Chooses a model's levels from a ladder of errors. `piecesAt` gives its batches at each. */
export async function rehearseLevels(
  rig: Rig,
  figure: Figure,
  size: number,
  piecesAt: (error: number) => Piece[],
): Promise<Choice[]> {
  const isDense = trianglesIn(piecesAt(0)) > MANY_TRIANGLES;
  const mipmaps = figure.batches.some(({ color }) => color) ? await mipmapsOf(rig) : [];
  const rehearsal = new Rehearsal(rig, figure, size, mipmaps, piecesAt(isDense ? FINEST_ERROR : 0));
  const errors = [0];
  for (let error = FINEST_ERROR; error < COARSEST_ERROR; error *= isDense ? 2 : Math.cbrt(2))
    errors.push(error);
  const ladder = errors.map(
    (error): Rung => ({
      error,
      triangles: () => trianglesIn(piecesAt(error)),
      likeness: (pixels) => rehearsal.compare(piecesAt(error), pixels),
    }),
  );
  const shown = chooseLevels(ladder);
  return [...shown, ...chooseCasters(ladder, shown)];
}
