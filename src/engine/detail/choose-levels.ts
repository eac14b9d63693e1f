import { type Submesh, trianglesIn } from './simplify.ts';

/** As shares of the model's size. */
const [FINEST_ERROR, COARSEST_ERROR] = [1 / 8192, 1 / 16];
/** In pixels: how far a level may stray where it is shown, as a root mean square over its surface. */
const TOLERANCE = 0.14;
/** A level is worth its draws if it has at most this share of the triangles of the one before. */
const MOST_TRIANGLE_SHARE = 0.85;
/** Thin parts lose area long before they stray by a pixel, and a crowd of them would look fainter. */
const MOST_AREA_CHANGE = 0.04;
/** Shaders have four bits for a level. */
const MOST_LEVELS = 16;

export interface Choice {
  readonly submeshes: readonly Submesh[];
  /** Pixels for one unit of the model, up to which it shows. */
  readonly largestScale: number;
}

const areaOf = (submeshes: readonly Submesh[]): number => submeshes.reduce((sum, { area }) => sum + area, 0);

/**
 * A series of ever coarser levels, which starts with the original. `simplified` gives the model's batches within a limit,
 * each with the worst error that it came out with. A step that removes some share of the triangles moves about that share
 * of the surface by so much, which gives the error of the whole.
 */
export function chooseLevels(size: number, simplified: (limit: number) => readonly Submesh[]): Choice[] {
  const original = simplified(0);
  const choices: Choice[] = [{ submeshes: original, largestScale: Infinity }];
  let before = trianglesIn(original);
  let meanSquare = 0;
  for (
    let limit = FINEST_ERROR;
    limit <= COARSEST_ERROR && choices.length < MOST_LEVELS;
    limit *= Math.SQRT2
  ) {
    const submeshes = simplified(limit * size);
    const triangles = trianglesIn(submeshes);
    if (!(Math.abs(areaOf(submeshes) / areaOf(original) - 1) <= MOST_AREA_CHANGE)) break;
    const worst = Math.max(FINEST_ERROR * size, ...submeshes.map(({ error }) => error));
    meanSquare += Math.max(1 - triangles / before, 0) * worst ** 2;
    before = triangles;
    if (triangles > MOST_TRIANGLE_SHARE * trianglesIn(choices[choices.length - 1].submeshes)) continue;
    // However small a share has moved, none of it may be seen to jump.
    choices.push({ submeshes, largestScale: Math.min(TOLERANCE / Math.sqrt(meanSquare), 1 / worst) });
  }
  return choices;
}
