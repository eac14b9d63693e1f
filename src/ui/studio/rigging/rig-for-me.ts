import { jointTitle } from '../../../project/names.ts';
import { isUnrigged, rigParts } from '../../../project/rigging/auto/rig-parts.ts';
import { timeSlicer } from '../../../rig/threads/time-slice.ts';
import type { Studio } from '../studio.ts';
import { warnOfPivots } from './place-pivots.ts';

const TITLES = { busy: 'Rigging the figure…', failed: 'Could not rig the figure' };
const OFFER = 'The parts are not joined yet';

/** Parents the parts and sets their pivots, as one edit. Editing goes on meanwhile, and starts the work again. */
export async function rigForMe(studio: Studio): Promise<void> {
  const opened = studio.opened.peek();
  studio.notices.dismiss(OFFER);
  await studio.notices.run(TITLES, async (signal, onProgress) => {
    const pause = timeSlicer();
    studio.deferred.finish();
    let project = studio.project.peek();
    let steps = rigParts(project);
    let step = steps.next();
    for (; !step.done; step = steps.next()) {
      onProgress(step.value);
      await pause();
      signal.throwIfAborted();
      if (studio.opened.peek() !== opened)
        throw new Error(`${project.name} was closed first. Open it again, and choose Rig, Rig it for me.`);
      studio.deferred.finish();
      if (studio.project.peek() === project) continue;
      project = studio.project.peek();
      steps = rigParts(project);
    }
    const { project: rigged, root, misses } = step.value;
    studio.edit('rig the figure', () => rigged);
    warnOfPivots(studio, misses);
    studio.notices.say(
      `The parts now hang from ${jointTitle(rigged.joints, root)}. Switch to Animate to pose them.`,
    );
  });
}

/** Offers to rig a figure that has come as loose parts. */
export function offerRigging(studio: Studio): void {
  if (!isUnrigged(studio.project.peek())) return;
  studio.notices.show({
    kind: 'warning',
    title: OFFER,
    lines: ['Rigstage can parent them and set their pivots.'],
    action: { name: 'Rig it for me', run: () => void rigForMe(studio) },
  });
  studio.notices.tieTo(OFFER, () => isUnrigged(studio.project.value) && studio.opened.value);
}
