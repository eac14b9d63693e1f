import type { Rig } from '../../rig/rig.ts';
import { type Candidate, type Choice, chooseCasters, chooseLevels } from './choose-levels.ts';
import { LodErrorMeter } from './lod-error.ts';
import { mipmapsOf } from './mipmaps.ts';
import type { Figure } from './project.ts';
import { type Submesh, trianglesIn } from './simplify.ts';

/** As shares of the model's size. */
const [FINEST_ERROR, COARSEST_ERROR] = [1 / 8000, 1 / 20];
/** With more triangles, there are fewer candidates, and the finest stands in for the original as the reference. */
const MANY_TRIANGLES = 20_000;

/** Chooses a model's levels from candidates with a series of errors. `submeshesAt` gives its batches at each. */
export async function measureLevels(
  rig: Rig,
  figure: Figure,
  size: number,
  submeshesAt: (error: number) => Submesh[],
): Promise<Choice[]> {
  const isDense = trianglesIn(submeshesAt(0)) > MANY_TRIANGLES;
  const mipmaps = figure.batches.some(({ textures }) => textures.texture) ? await mipmapsOf(rig) : [];
  const meter = new LodErrorMeter(rig, figure, size, mipmaps, submeshesAt(isDense ? FINEST_ERROR : 0));
  const errors = [0];
  for (let error = FINEST_ERROR; error < COARSEST_ERROR; error *= isDense ? 2 : Math.cbrt(2))
    errors.push(error);
  const candidates = errors.map(
    (error): Candidate => ({
      error,
      triangles: () => trianglesIn(submeshesAt(error)),
      similarity: (pixels) => meter.compare(submeshesAt(error), pixels),
    }),
  );
  const shown = chooseLevels(candidates);
  return [...shown, ...chooseCasters(candidates, shown)];
}
