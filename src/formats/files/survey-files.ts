import { messageOf } from '../../rig/error.ts';
import type { Warnings } from '../model-file.ts';
import { nameErrors } from '../name-errors.ts';
import type { Progress } from '../progress.ts';
import { detectFormat, type Format, formatByName } from './detect-format.ts';
import type { GivenFile } from './given-file.ts';
import { baseName } from './paths.ts';

export interface SurveyedFile extends GivenFile {
  /** None for a picture, a buffer, an MTL, anything unknown, and a file that cannot be read. */
  readonly format?: Format;
}

/** What macOS leaves beside files on other systems' disks and in zips. */
const SIDECAR = /(^|[/\\])(__MACOSX[/\\]|\._[^/\\]*$)/;

/** Beside other files, these are read only if a model links to them. */
const LINKED = /\.(png|jpe?g|webp|bmp|tga|ktx2|mtl)$/i;
/** Files read at once: a browser takes most of a millisecond to answer for each. */
const BATCH = 32;

async function detectFormats(
  files: readonly GivenFile[],
  progress: Progress,
): Promise<(Format | undefined)[]> {
  // A dropped folder may arrive as a file that cannot be read, and must not spoil the rest.
  const detect = async (file: GivenFile): Promise<Format | undefined> =>
    files.length > 1 && LINKED.test(file.path) ? undefined : detectFormat(file).catch(() => undefined);
  const formats: (Format | undefined)[] = [];
  for (let at = 0; at < files.length; at += BATCH) {
    formats.push(...(await Promise.all(files.slice(at, at + BATCH).map(detect))));
    await progress.pause(0);
  }
  return formats;
}

/** Detects each file's format, and puts the files of every zip in its place. */
export async function surveyFiles(
  given: readonly GivenFile[],
  warnings: Warnings,
  progress: Progress,
): Promise<SurveyedFile[]> {
  const surveyed: SurveyedFile[] = [];
  const unzipped = { bytes: 0, files: 0 };

  const survey = async (all: readonly GivenFile[]): Promise<void> => {
    const files = all.length > 1 ? all.filter(({ path }) => !SIDECAR.test(path)) : all;
    const zips: GivenFile[] = [];
    const formats = await detectFormats(files, progress);
    for (const [i, file] of files.entries()) {
      const format = formats[i];
      const isNamedZip = formatByName(file.path) === 'zip';
      // Office documents and many others are zips inside, and hold nothing of a model.
      if (format === 'zip' ? isNamedZip || files.length === 1 : !format && isNamedZip) zips.push(file);
      else surveyed.push({ ...file, format: format === 'zip' ? undefined : format });
    }

    const hasOthers = zips.length > 0 && surveyed.some(({ format }) => format && format !== 'poses');
    const opened: GivenFile[][] = [];
    for (const zip of zips) {
      const { openZip } = await import('../zip/open-zip.ts');
      try {
        opened.push(await nameErrors(baseName(zip.path), () => openZip(zip, unzipped, progress)));
      } catch (error) {
        if (!hasOthers) throw error;
        warnings.add(`A zip is left out: ${messageOf(error)}`);
      }
    }
    if (opened.length > 0) await survey(opened.flat());
  };
  await survey(given);
  return surveyed;
}
