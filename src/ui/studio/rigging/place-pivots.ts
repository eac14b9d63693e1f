import type { Project } from '../../../project/project.ts';
import { describeMisses, pointsOf } from '../../../project/rigging/auto/rig-parts.ts';
import {
  pivotSuggester,
  type Suggestion,
  stillNeedingPivots,
} from '../../../project/rigging/auto/suggest-pivot.ts';
import { setPivots } from '../../../project/rigging/rest-edits.ts';
import { nextTask, timeSlicer } from '../../../rig/threads/time-slice.ts';
import type { Studio } from '../studio.ts';

const TITLES = { busy: 'Finding the pivots…', failed: 'Could not move the pivots' };
const MISSED = 'Some pivots could not be found';

/** Replaces the last such warning, also with none. */
export function warnOfPivots(studio: Studio, misses: readonly string[]): void {
  studio.notices.dismiss(MISSED);
  if (misses.length > 0) studio.warn(MISSED, misses);
}

/**
 * Gives joints their suggested pivots as one edit. Each takes some milliseconds, so editing goes on meanwhile, and a
 * change of the figure starts the search again. It warns of those that were not found. `isDue` may take as long.
 * Returns how many went to where parts meet, or undefined if it failed or was cancelled.
 */
export function placePivots(
  studio: Studio,
  joints: readonly number[],
  gesture?: object,
  isDue?: (joint: number) => boolean,
): Promise<number | undefined> {
  const opened = studio.opened.peek();
  const searchIn = (project: Project, due: readonly number[]) => ({
    project,
    due,
    suggest: pivotSuggester(project),
    found: [] as (Suggestion | undefined)[],
  });
  return studio.notices.run(TITLES, async (signal, onProgress) => {
    const pause = timeSlicer();
    let search = searchIn(studio.project.peek(), joints);
    const rest = async (): Promise<void> => {
      if (joints.length > 1) await pause();
      signal.throwIfAborted();
      if (studio.opened.peek() !== opened)
        throw new Error(
          `${search.project.name} was closed first. Open it again, and choose Rig, Suggest the pivot.`,
        );
    };
    if (isDue) {
      const due: number[] = [];
      for (const joint of joints) {
        if (isDue(joint)) due.push(joint);
        if (joints.length > 1) await rest();
      }
      search = searchIn(search.project, due);
    }
    if (joints.length > 1) {
      // The edit that calls for the pivots has used up this task.
      await nextTask();
      await rest();
    }
    for (;;) {
      const now = studio.project.peek();
      if (now.joints !== search.project.joints || now.parts !== search.project.parts)
        search = searchIn(now, stillNeedingPivots(search.project, now, search.due));
      const { due, suggest, found } = search;
      if (found.length === due.length) break;
      found.push(suggest(due[found.length]));
      onProgress(found.length / due.length);
      if (joints.length > 1) await rest();
    }
    const found = new Map(search.due.map((joint, n) => [joint, search.found[n]]));
    studio.edit('move the pivot', (project) => setPivots(project, pointsOf(found)), gesture);
    warnOfPivots(studio, describeMisses(search.project, found));
    return search.found.filter((suggestion) => suggestion?.basis === 'contact').length;
  });
}
