import type { Read } from '../../../formats/read-model.ts';
import { showDialog } from '../controls/show-dialog.ts';
import { openAlone } from '../files/import-model.ts';
import type { ProjectSwitcher } from '../storage/project-switcher.ts';
import { MotionDialog } from './motion-dialog.tsx';
import { MotionImport } from './motion-import.ts';

/** Puts the files' clips on the project's figure, and shows the result for the user to correct. */
export async function openMotions(switcher: ProjectSwitcher, reads: readonly Read[]): Promise<void> {
  const { studio } = switcher;
  const motions = reads.filter(({ rig }) => rig.clips.length > 0);
  const { name } = (motions[0] ?? reads[0]).rig;
  const titles = { busy: `Fitting ${name} to the figure…`, failed: `Could not import ${name}` };
  if (motions.length === 0)
    return studio.notices.fail(titles.failed, 'It has no animation. Export it with its clips.');
  studio.deferred.finish();
  const adding = new MotionImport(studio, motions);
  const isApplied = await studio.notices.run(titles, (...watch) => adding.apply(...watch).then(() => true));
  if (!isApplied) return;
  const dialog = (
    <MotionDialog key={adding} adding={adding} onOpenAlone={(rig) => void openAlone(switcher, rig)} />
  );
  showDialog(studio, dialog, () => adding.isCurrent);
}
