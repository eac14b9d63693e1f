import { chooseFiles } from '../../files/choose-files.ts';
import type { Command } from '../commands/command.ts';
import { showDialog } from '../controls/show-dialog.ts';
import type { Studio } from '../studio.ts';
import { exportCode } from './export-code.ts';
import { exportGltf } from './export-file.ts';
import { PictureDialog } from './picture-dialog.tsx';
import { PosesDialog } from './poses/export-dialog.tsx';
import { openPoses } from './poses/open-poses.tsx';
import { VideoDialog } from './video-dialog.tsx';
import './export.css';

export function exportCommands(studio: Studio): Command[] {
  const { video, picture } = studio.settings;
  const hasFigure = (): boolean => studio.project.value.joints.length > 0;
  const shared = { studio, onClose: studio.closeDialog };

  const exports = {
    Video: () => showDialog(studio, <VideoDialog settings={video} {...shared} />),
    Picture: () => showDialog(studio, <PictureDialog settings={picture} {...shared} />),
    glTF: () => exportGltf(studio),
    Poses: () => showDialog(studio, <PosesDialog {...shared} />),
    'C code': () => exportCode(studio),
  };
  return [
    ...Object.entries(exports).map(
      ([name, run]): Command => ({ name, menu: 'Export', enabled: hasFigure, run }),
    ),
    {
      name: 'Import poses…',
      menu: 'File',
      section: 'import',
      enabled: hasFigure,
      async run() {
        const [file] = await chooseFiles();
        if (file) openPoses(studio, file);
      },
    },
  ];
}
