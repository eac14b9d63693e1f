import type { Project } from '../../../project/project.ts';
import { timeSlicer } from '../../../rig/threads/time-slice.ts';
import { download } from '../../files/download.ts';
import type { Studio } from '../studio.ts';
import type { ExportScene } from './capture/export-scene.ts';
import { renderPicture } from './capture/render-picture.ts';
import { renderVideo, type VideoOptions } from './capture/render-video.ts';
import { watchFrames } from './capture/time-left.ts';
import { withWorker } from './worker/with-worker.ts';

interface Written {
  readonly file: Blob;
  readonly extension: string;
  readonly warnings?: readonly string[];
}

/** Makes a file with a progress bar that can cancel it, downloads it under the project's name, and shows its warnings. */
export async function exportFile(
  { notices, project, exports }: Studio,
  what: string,
  write: (signal: AbortSignal, onProgress: (fraction: number, detail: string) => void) => Promise<Written>,
): Promise<void> {
  const { name } = project.peek();
  const [failed, warned] = [`Could not export ${what}`, `Exported ${what}, with warnings`];
  notices.dismiss(failed);
  notices.dismiss(warned);
  const written = await notices.run({ busy: `Exporting ${what}…`, failed }, write);
  if (!written) return;
  download(written.file, name, written.extension);
  exports.value++;
  notices.say(`Exported ${what}`);
  notices.warn(warned, written.warnings ?? []);
}

/** Asks before the page is left, and holds a lock, which keeps a browser from freezing the tab while it is hidden. */
async function keepingAlive<Result>(work: () => Promise<Result>): Promise<Result> {
  const done = new AbortController();
  addEventListener('beforeunload', (event) => event.preventDefault(), { signal: done.signal });
  return navigator.locks.request('rigstage video', { mode: 'shared' }, work).finally(() => done.abort());
}

export function exportVideo(studio: Studio, scene: ExportScene, options: VideoOptions): Promise<void> {
  return exportFile(studio, 'the video', async (signal, onProgress) => {
    const describe = watchFrames();
    const onFrame = (done: number, count: number): void => onProgress(done / count, describe(done, count));
    const { file, format } = await keepingAlive(() => renderVideo({ scene, signal }, options, onFrame));
    return { file, extension: format.extension, warnings: format.caveats };
  });
}

export function exportPicture(studio: Studio, scene: ExportScene, time: number): Promise<void> {
  return exportFile(studio, 'the picture', async (signal) => ({
    extension: 'png',
    file: await renderPicture({ scene, signal }, time),
  }));
}

function notInGltf({ clips, troupe }: Project): string[] {
  const lost = [
    clips.some(({ camera }) => camera) && 'the camera keys',
    clips.some(({ speed }) => speed !== 1) && "the clips' speeds",
    troupe.count > 1 && 'the troupe',
  ].filter(Boolean);
  return lost.length > 0 ? [`It holds one figure and its clips. Left out: ${lost.join(', ')}.`] : [];
}

export function exportGltf(studio: Studio): Promise<void> {
  const project = studio.project.peek();
  return exportFile(studio, 'the glTF file', async (signal) => {
    const { file, warnings } = await withWorker(signal, async (worker) => {
      // Copying a library of clips in one message would hold up the page.
      const pause = timeSlicer();
      for (const clip of project.clips) {
        void worker.addClip(clip);
        await pause();
      }
      return worker.writeGlb({ ...project, clips: [], music: undefined });
    });
    return { file, extension: 'glb', warnings: [...warnings, ...notInGltf(project)] };
  });
}
