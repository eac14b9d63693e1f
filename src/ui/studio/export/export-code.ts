import { writeDisplay } from '../../../project/glut/write-display.ts';
import { mapForClip } from '../../../project/motion/column-maps.ts';
import type { Studio } from '../studio.ts';
import { exportFile } from './export-file.ts';

/** The code reads the columns that Export > Poses writes. */
export function exportCode(studio: Studio): Promise<void> {
  const project = studio.project.peek();
  const { columns } = mapForClip(project, studio.clip.peek());
  return exportFile(studio, 'the C code', async () => {
    const { text, warnings } = writeDisplay(project, columns);
    return { file: new Blob([text], { type: 'text/plain' }), extension: 'c', warnings };
  });
}
