// Reads models and projects, and retargets motion, so that the page does not wait. Ending the worker cancels it.

import { fromFile } from '../../../formats/files/given-file.ts';
import { surveyFiles } from '../../../formats/files/survey-files.ts';
import { nameErrors } from '../../../formats/name-errors.ts';
import { createProgress } from '../../../formats/progress.ts';
import type { ModelSource, Read } from '../../../formats/read-model.ts';
import type { Probe } from '../../../project/rigging/textures/upside-down.ts';
import { messageOf } from '../../../rig/error.ts';
import type { Anatomy } from '../../../rig/retarget/anatomy.ts';
import type { JointMap } from '../../../rig/retarget/match/overrides.ts';
import type { Retargeted } from '../../../rig/retarget/retarget.ts';
import type { Rig } from '../../../rig/rig.ts';

/** A motion on a figure, or why it does not fit. */
export type Fit = Omit<Retargeted, 'method'> &
  Partial<Pick<Retargeted, 'method'>> & {
    readonly failure?: string;
    /** For the preview. Finding them takes too long for the page. */
    readonly anatomies: Readonly<Record<'motion' | 'figure', Anatomy>>;
  };

/** Texels along a picture that is looked at only for how uvs lie on it. */
const PROBED_SIDE = 256;

const onProgress = (progress: number): void => postMessage({ progress });
const bytesOf = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());

const jobs = {
  async model({ source, figure }: { source: ModelSource; figure?: string }) {
    const { readModel } = await import('../../../formats/read-model.ts');
    return readModel(source, { onProgress, figure });
  },

  /** Each of the `models` is read by itself, with the `others`, since each may have a skeleton of its own. */
  async motions({ models, others }: { models: File[]; others: File[] }) {
    const { readModel } = await import('../../../formats/read-model.ts');
    const reads: Read[] = [];
    for (const model of models) {
      const before = reads.length;
      reads.push(
        await readModel(
          { files: [model, ...others] },
          { onProgress: (fraction) => onProgress((before + fraction) / models.length) },
        ),
      );
    }
    return reads;
  },

  async retarget({
    figure,
    motions,
  }: {
    figure: Rig;
    motions: { rig: Rig; joints: JointMap }[];
  }): Promise<Fit[]> {
    const [{ retarget }, { anatomyOf }] = await Promise.all([
      import('../../../rig/retarget/retarget.ts'),
      import('../../../rig/retarget/anatomy.ts'),
    ]);
    return motions.map(({ rig, joints }, i) => {
      onProgress(i / motions.length);
      const anatomies = { motion: anatomyOf(rig), figure: anatomyOf(figure) };
      try {
        return { ...retarget(rig, figure, { joints }), anatomies };
      } catch (error) {
        return { failure: messageOf(error), clips: [], matches: new Map(), warnings: [], anatomies };
      }
    });
  },

  /** A zip may hold music and poses as well as a model. */
  async unzip(zips: File[]) {
    const progress = createProgress(onProgress);
    const inside = await surveyFiles(
      zips.map((zip) => fromFile(zip)),
      new Set(),
      progress.between(0, 0),
    );
    if (inside.length === 0) throw new Error('It holds no files. Zip the folder again.');
    const files: File[] = [];
    for (const file of inside) {
      files.push(new File([await nameErrors(file.path, () => file.read())], file.path));
      progress.report(files.length / inside.length);
    }
    return files;
  },

  /** Reads all of it, so that a project never holds one that cannot be shown. */
  async environment(file: File) {
    const { readHdr } = await import('../../../formats/hdr/read-hdr.ts');
    return nameErrors(file.name, async () => {
      const bytes = await fromFile(file).read();
      readHdr(bytes, 2);
      return bytes;
    });
  },

  /** Whether the pictures would suit their meshes better upside down. */
  async upsideDown(probes: readonly Probe[]) {
    const { looksUpsideDown } = await import('../../../project/rigging/textures/upside-down.ts');
    const context = new OffscreenCanvas(PROBED_SIDE, PROBED_SIDE).getContext('2d', {
      willReadFrequently: true,
    });
    if (!context) return false;
    const decoded = [];
    for (const { picture, uvs } of probes) {
      context.clearRect(0, 0, PROBED_SIDE, PROBED_SIDE);
      context.imageSmoothingEnabled = false;
      context.drawImage(await createImageBitmap(new Blob([picture.bytes])), 0, 0, PROBED_SIDE, PROBED_SIDE);
      decoded.push({ uvs, texels: context.getImageData(0, 0, PROBED_SIDE, PROBED_SIDE) });
    }
    return looksUpsideDown(decoded);
  },

  async project(file: File) {
    const { readProject } = await import('../../../project/file/read-project.ts');
    return readProject(file);
  },

  async stored(stored: { name: string; json: string; place?: string; assets: Map<string, Blob> }) {
    const { unpackProject } = await import('../../../project/file/unpack.ts');
    const files = await Promise.all(
      [...stored.assets].map(async ([name, blob]) => [name, await bytesOf(blob)] as const),
    );
    return unpackProject(stored.name, stored.json, new Map(files), stored.place);
  },
};

export type FileJobs = typeof jobs;

function collectBuffers(value: unknown, buffers: Set<ArrayBuffer>): Set<ArrayBuffer> {
  if (ArrayBuffer.isView(value)) buffers.add(value.buffer as ArrayBuffer);
  else if (value instanceof Object) for (const inner of Object.values(value)) collectBuffers(inner, buffers);
  return buffers;
}

addEventListener('message', ({ data: { job, input } }) =>
  jobs[job as keyof FileJobs](input).then(
    (result) => postMessage({ result }, { transfer: [...collectBuffers(result, new Set())] }),
    (error) => postMessage({ failure: messageOf(error) }),
  ),
);
