import { batch, signal } from '@preact/signals';
import type { JSX } from 'preact';
import { chooseFiles } from '../../choose-files.ts';
import type { Command, Feature } from '../command.ts';
import type { Studio } from '../studio.ts';
import { exportGltf } from './hand-in.ts';
import { PictureDialog, type PictureSettings } from './picture-dialog.tsx';
import { PosesDialog } from './poses/export-dialog.tsx';
import { ImportDialog } from './poses/import-dialog.tsx';
import { VideoDialog, type VideoSettings } from './video-dialog.tsx';
import './export.css';

export function createExport(studio: Studio): Feature {
  const video = signal<VideoSettings>({
    width: 1280,
    height: 720,
    followsKeys: true,
    rate: 30,
    repeats: true,
    quality: 1,
    hasMusic: true,
  });
  const picture = signal<PictureSettings>({
    width: 1920,
    height: 1080,
    followsKeys: true,
    isTransparent: false,
  });
  const hasFigure = (): boolean => studio.project.value.joints.length > 0;
  const show = (dialog?: JSX.Element): void =>
    batch(() => {
      studio.playing.value = false;
      studio.dialog.value = dialog;
    });
  const shared = { studio, onClose: () => show() };

  const importPoses = (file: File | undefined): void => {
    if (!file) return;
    if (hasFigure()) show(<ImportDialog key={file} file={file} {...shared} />);
    else {
      const advice =
        'Pose text holds only angles. Open or build the figure first, and then import its poses.';
      studio.notices.fail(`Could not import ${file.name}`, advice);
    }
  };
  studio.poseText.subscribe((file) => {
    studio.poseText.value = undefined;
    importPoses(file);
  });

  const exports = {
    Video: () => show(<VideoDialog settings={video} {...shared} />),
    Picture: () => show(<PictureDialog settings={picture} {...shared} />),
    glTF: () => exportGltf(studio),
    Poses: () => show(<PosesDialog {...shared} />),
  };
  const commands: Command[] = [
    ...Object.entries(exports).map(
      ([name, run]): Command => ({ name, menu: 'Export', enabled: hasFigure, run }),
    ),
    {
      name: 'Import poses…',
      menu: 'File',
      section: 'import',
      enabled: hasFigure,
      run: async () => importPoses((await chooseFiles())[0]),
    },
  ];
  return { commands, View: () => null };
}
