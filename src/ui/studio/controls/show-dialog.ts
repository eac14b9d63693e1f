import { batch, effect } from '@preact/signals';
import type { JSX } from 'preact';
import type { Project } from '../../../project/project.ts';
import type { Studio } from '../studio.ts';

/**
 * Shows a dialog that works from the project as it is now. A file can still be dropped, or finish opening,
 * so the dialog closes if what `basisOf` gives changes.
 */
export function showDialog(
  studio: Studio,
  dialog: JSX.Element,
  basisOf = (project: Project): unknown => project,
): void {
  const basis = basisOf(studio.project.peek());
  batch(() => {
    studio.playing.value = false;
    studio.dialog.value = dialog;
  });
  const stop = effect(() => {
    if (studio.dialog.value !== dialog) stop();
    else if (basisOf(studio.project.value) !== basis) {
      studio.closeDialog();
      studio.notices.say('The dialog closed because the project changed. Open it again.');
    }
  });
}
