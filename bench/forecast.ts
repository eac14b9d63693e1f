import type { EntrantName } from './entrants.ts';
import { HUGE } from './plan.ts';
import type { Cell } from './results.ts';
import { median } from './statistics.ts';

/** Seconds a frame. From eye level more is allowed, so that the largest crowd is drawn at least once. */
const LIMITS = { whole: 8, eye: 30 };

/** Why a huge cell should not be tried, judged by the largest smaller crowd that the contestant has drawn. */
export function reasonToSkip(name: EntrantName, cell: Cell, earlier: readonly Cell[]): string | undefined {
  const [nearest] = earlier
    .filter(
      ({ model, camera, count, results }) =>
        model === cell.model && camera === cell.camera && count < cell.count && results[name]?.timing,
    )
    .sort((a, b) => b.count - a.count);
  const timing = nearest?.results[name]?.timing;
  if (cell.count <= HUGE || !timing) return undefined;
  const seconds = (median(timing.frameTimes) * cell.count) / nearest.count / 1000;
  return seconds > LIMITS[cell.camera] ? `skipped: a frame could take ${Math.round(seconds)} s` : undefined;
}
