// Does the slow part of one export, so that the page does not wait. Ending the worker cancels it.

import { expose } from 'comlink';
import { writeGlb } from '../../../../formats/gltf/write/write-glb.ts';
import { enforceLimit } from '../../../../formats/limits.ts';
import { type PoseText, parsePoseText } from '../../../../formats/poses/parse-pose-text.ts';
import { writePoseText } from '../../../../formats/poses/write-pose-text.ts';
import { decodeText } from '../../../../formats/text/text-encoding.ts';
import { compile } from '../../../../project/compile.ts';
import type { Backdrop, Project, ProjectClip } from '../../../../project/project.ts';
import { RigstageError } from '../../../../rig/error.ts';
import { createContext, prepareBackdrop } from './backdrop.ts';
import { type Pixels, toImage } from './pixels.ts';
import type { VideoFile, VideoSetup } from './video-file.ts';
import type { VideoChoice, VideoFormat, VideoNeeds } from './video-formats.ts';

let video: VideoFile;
const clips: ProjectClip[] = [];

const jobs = {
  addClip: (clip: ProjectClip): void => void clips.push(clip),
  /** With the clips that were added, in place of the project's. */
  async writeGlb(project: Project): Promise<{ file: Blob; warnings: string[] }> {
    const { bytes, warnings } = await writeGlb(compile({ ...project, clips }));
    return { file: new Blob([bytes], { type: 'model/gltf-binary' }), warnings };
  },

  writePoseText,

  /** Undefined if the text does not tell how many columns it has. */
  async readPoseText(file: File, columns?: number): Promise<PoseText | undefined> {
    enforceLimit('bytes', file.size);
    try {
      return parsePoseText(decodeText(new Uint8Array(await file.arrayBuffer())), { columns });
    } catch (error) {
      if (error instanceof RigstageError && error.code === 'invalid-argument') return undefined;
      throw error;
    }
  },

  async writePng(image: Pixels, backdrop?: Backdrop): Promise<Blob> {
    const layOver = await prepareBackdrop(backdrop, image);
    const context = createContext(image);
    context.putImageData(layOver(toImage(image)), 0, 0);
    return context.canvas.convertToBlob();
  },

  async chooseVideoFormat(needs: VideoNeeds): Promise<VideoChoice> {
    return (await import('./video-formats.ts')).chooseVideoFormat(needs);
  },

  async startVideo(setup: VideoSetup): Promise<void> {
    video = await (await import('./video-file.ts')).startVideoFile(setup);
  },
  addFrame: (image: Pixels, sound?: Float32Array): Promise<void> => video.add(toImage(image), sound),
  finishVideo: (): Promise<{ file: Blob; format: VideoFormat }> => video.finish(),
};

export type ExportJobs = typeof jobs;

expose(jobs);
