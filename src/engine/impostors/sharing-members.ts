import { type PackedModel, triangleCount } from '../pack/packed-model.ts';
import type { CrowdSize } from '../scene/crowd-totals.ts';
import { FEWEST_MEMBERS } from './table-rows.ts';

/** A scene with fewer is cheap on any GPU. */
const FEWEST_TRIANGLES = 100_000;

/** How many members could share pictures. 0 for a scene that is not worth an atlas. */
export function sharingMembers(crowds: Iterable<CrowdSize>): number {
  const counts = new Map<PackedModel, number>();
  for (const { model, count } of crowds) counts.set(model, count + (counts.get(model) ?? 0));
  let [members, triangles] = [0, 0];
  for (const [model, count] of counts) {
    if (count < FEWEST_MEMBERS) continue;
    members += count;
    triangles += count * triangleCount(model.detail.levels[0]);
  }
  return triangles >= FEWEST_TRIANGLES ? members : 0;
}
