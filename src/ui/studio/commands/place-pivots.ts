import type { Project } from '../../../project/project.ts';
import { setPivots } from '../../../project/rigging/rest-edits.ts';
import { pivotSuggester, stillNeedingPivots } from '../../../project/rigging/suggest-pivot.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { timeSlicer } from '../../../rig/threads/time-slice.ts';
import type { Studio } from '../studio.ts';

const TITLES = { busy: 'Finding the pivots…', failed: 'Could not move the pivots' };

/**
 * Gives joints their suggested pivots as one edit. Each takes some milliseconds, so editing goes on meanwhile, and a
 * change of the figure starts the search again. Returns how many moved, or undefined if it failed or was cancelled.
 */
export function placePivots(
  studio: Studio,
  joints: readonly number[],
  gesture?: object,
): Promise<number | undefined> {
  const opened = studio.opened.peek();
  const searchIn = (project: Project, due: readonly number[]) => ({
    project,
    due,
    suggest: pivotSuggester(project),
    found: [] as (Vec3 | undefined)[],
  });
  return studio.notices.run(TITLES, async (signal, onProgress) => {
    const pause = timeSlicer();
    let search = searchIn(studio.project.peek(), joints);
    while (search.found.length < search.due.length) {
      const { project, due, suggest, found } = search;
      found.push(suggest(due[found.length]));
      onProgress(found.length / due.length);
      if (due.length > 1) await pause();
      signal.throwIfAborted();
      if (studio.opened.peek() !== opened)
        throw new Error(
          `${project.name} was closed first. Open it again, and choose Rig, Suggest the pivot.`,
        );
      const now = studio.project.peek();
      if (now.joints !== project.joints || now.parts !== project.parts)
        search = searchIn(now, stillNeedingPivots(project, now, due));
    }
    const { due, found } = search;
    const pivots = new Map(found.flatMap((pivot, n) => (pivot ? [[due[n], pivot] as const] : [])));
    studio.edit('move the pivot', (project) => setPivots(project, pivots), gesture);
    return pivots.size;
  });
}
