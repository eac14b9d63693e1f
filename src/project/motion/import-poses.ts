import { enforceLimit } from '../../formats/limits.ts';
import { clipFromRows } from '../../formats/poses/clip-from-rows.ts';
import { endOf } from '../curves/curve.ts';
import { clipFromRig } from '../from-rig.ts';
import { freshName } from '../names.ts';
import { changeClip, type Project, type ProjectClip, type SavedColumnMap } from '../project.ts';
import { saveMap } from './column-maps.ts';

/** Degrees: a row a pose. */
export type Rows = readonly (readonly number[])[];

export function clipOfRows(rows: Rows, { columns, secondsPerRow }: SavedColumnMap, name = ''): ProjectClip {
  enforceLimit('keys', rows.length * columns.slice(0, rows[0].length).flat().length);
  return clipFromRig(clipFromRows(rows, columns, { name, secondsPerRow }));
}

/** The columns in which some row is not 0. */
export function usedColumns(rows: Rows): number[] {
  return [...rows[0].keys()].filter((column) => rows.some((row) => row[column] !== 0));
}

/**
 * Adds the rows as the last clip, and keeps the map. With `replaced`, they become the motion of that clip,
 * which keeps its name, speed, easing and camera, and its loop if that still fits.
 */
export function importPoses(
  project: Project,
  rows: Rows,
  map: SavedColumnMap,
  { name, replaced }: { readonly name: string; readonly replaced?: number },
): Project {
  const clip = clipOfRows(rows, map, freshName(name, new Set(project.clips.map((other) => other.name))));
  const kept = saveMap(project, map);
  if (replaced === undefined) return { ...kept, clips: [...project.clips, clip] };
  return changeClip(kept, replaced, ({ name, speed, ease, loop, camera }) => ({
    ...clip,
    name,
    speed,
    ease,
    ...(loop && loop[1] <= clip.duration && { loop }),
    ...(camera && { camera, duration: Math.max(clip.duration, endOf(camera)) }),
  }));
}
