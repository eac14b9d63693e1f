import { showDialog } from '../../controls/show-dialog.ts';
import type { Studio } from '../../studio.ts';
import { ImportDialog } from './import-dialog.tsx';

/** Asks how the columns of a file of pose text turn the project's joints. */
export function openPoses(studio: Studio, file: File): void {
  if (studio.project.peek().joints.length === 0) {
    const advice = 'Pose text holds only angles. Open or build the figure first, and then import its poses.';
    studio.notices.fail(`Could not import ${file.name}`, advice);
    return;
  }
  const dialog = <ImportDialog key={file} studio={studio} file={file} onClose={studio.closeDialog} />;
  showDialog(studio, dialog, ({ joints }) => joints);
}
