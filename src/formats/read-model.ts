import { checkReading } from '../rig/check/check-reading.ts';
import { checkRig } from '../rig/check/check-rig.ts';
import { checked, refuse } from '../rig/check/check-value.ts';
import { messageOf, RigstageError } from '../rig/error.ts';
import { once } from '../rig/memoize.ts';
import type { Rig } from '../rig/rig.ts';
import type { Choice } from './files/choose-files.ts';
import { formatByName } from './files/detect-format.ts';
import type { Figure } from './files/figures.ts';
import { fromFile, type GivenFile } from './files/given-file.ts';
import { createOpener } from './files/open-files.ts';
import { openUrl } from './files/open-url.ts';
import { type SurveyedFile, surveyFiles } from './files/survey-files.ts';
import type { Warnings } from './model-file.ts';
import { createProgress, type Progress } from './progress.ts';
import type { ReadOptions } from './read-options.ts';
import { importGltf, type Load, readRig } from './read-rig.ts';

/** An absolute URL, or files in any order. A file's path is its `webkitRelativePath`, or a name with slashes. */
export type ModelSource = { url: string } | { files: readonly File[] };

export interface Read {
  rig: Rig;
  warnings: string[];
  /** Only if the files hold more than one. The first is the default. */
  figures?: readonly Figure[];
}

export interface ModelOptions extends ReadOptions {
  /** Which of several figures to read, by its `name` in `figures`. */
  readonly figure?: string;
}

/** The share of a URL's progress that its download takes. */
const DOWNLOADING = 0.7;
/** What is left is for checking the rig, so that only the end reports 1. */
const PARSED = 0.99;

const importChoosing = once(() => import('./files/choose-files.ts'));

async function listFiles(
  source: ModelSource,
  progress: Progress,
  signal?: AbortSignal,
): Promise<[GivenFile[], Progress]> {
  const { url, files }: { url?: unknown; files?: unknown } = source ?? {};
  if (typeof url === 'string') {
    // The usual reader is fetched alongside the model.
    const isGltf = formatByName(url.split(/[?#]/, 1)[0]) === 'gltf';
    const [file] = await Promise.all([
      openUrl(url, signal, progress.between(0, DOWNLOADING)),
      isGltf && importGltf(),
    ]);
    return [[file], progress.between(DOWNLOADING, PARSED)];
  }
  if (Array.isArray(files) && files.length > 0 && files.every((file) => typeof file?.name === 'string')) {
    return [files.map((file) => fromFile(file, files.length === 1)), progress.between(0, PARSED)];
  }
  throw new RigstageError('invalid-argument', 'There is no model to load. Give a URL, or at least one File.');
}

async function choose(
  files: readonly SurveyedFile[],
  { onto, figure }: ModelOptions,
  warnings: Warnings,
  progress: Progress,
): Promise<Choice> {
  const isLoneModel = files.length === 1 && ['gltf', 'fbx', 'obj', 'bvh'].includes(files[0].format ?? '');
  if (isLoneModel && !onto && figure === undefined) return { model: files, motions: [] };
  const { chooseFiles, chooseMotions } = await importChoosing();
  return onto
    ? { model: [], motions: chooseMotions(files, warnings) }
    : chooseFiles(files, warnings, progress, figure);
}

/** Gives each file a range in proportion to its size. */
function shareProgress(files: readonly SurveyedFile[], progress: Progress): Load['progressOf'] {
  const total = files.reduce((sum, { size }) => sum + size, 0) || 1;
  const ranges = new Map<SurveyedFile, Progress>();
  let before = 0;
  for (const file of files) {
    ranges.set(file, progress.between(before / total, (before + file.size) / total));
    before += file.size;
  }
  return (file) => ranges.get(file) as Progress;
}

async function read(
  source: ModelSource,
  options: ModelOptions,
  warnings: Warnings,
  whole: Progress,
  readFigure: typeof readRig,
): Promise<Omit<Read, 'warnings'>> {
  const { onto, poses, joints, signal } = options;
  const [given, progress] = await listFiles(source, whole, signal);
  const files = await surveyFiles(given, warnings, progress);
  const { model, motions, figures = [] } = await choose(files, options, warnings, progress.between(0, 0));
  const progressOf = shareProgress([...model, ...motions], progress);
  const load: Load = { open: createOpener(files, warnings), warnings, progressOf };

  let rig = onto ?? (await readFigure(model, load));
  for (const file of motions) {
    const { addMotion } = await import('./add-motion.ts');
    try {
      rig = await addMotion(rig, file, load, { poses, joints });
    } catch (error) {
      // A folder may hold anything, and the model is what was asked for.
      if (onto || signal?.aborted || (file.format === 'poses' ? poses : joints)) throw error;
      warnings.add(`Some motion is left out: ${messageOf(error)}`);
    }
  }
  return { rig, ...(figures.length > 1 && { figures }) };
}

/** `readModel`, for options that have been checked. `readFigure` reads the files that were chosen as the model. */
export async function readSource(
  source: ModelSource,
  options: ModelOptions,
  readFigure = readRig,
): Promise<Read> {
  const { onProgress, signal } = options;
  const progress = createProgress(onProgress, signal);
  const warnings: Warnings = new Set();
  progress.report(0);
  const result = await read(source, options, warnings, progress, readFigure).catch((error: unknown) => {
    // On its way up, an abort has been worded as a fault of the file.
    signal?.throwIfAborted();
    throw error;
  });
  progress.report(1);
  return { ...result, warnings: [...warnings] };
}

/**
 * Reads a glTF, FBX, OBJ or BVH model, loose or zipped, into a rig that has passed `checkRig`, or rejects with a
 * `RigstageError`. Clips and pose text given with it become its clips. `warnings` tells what was repaired or left out.
 *
 * @example
 * const { rig, warnings } = await readModel({ files: [...input.files] });
 */
export async function readModel(source: ModelSource, options: ModelOptions = {}): Promise<Read> {
  checked('readModel', () => {
    checkReading(options, 'onto', 'figure');
    const { figure = '' } = options;
    if (typeof figure !== 'string') refuse('figure', "a figure's name", figure);
  });
  if (options.onto !== undefined) checkRig(options.onto);
  return readSource(source, options);
}
