// What is said of given files that cannot be used.
import { RigstageError } from '../../rig/error.ts';
import type { Warnings } from '../model-file.ts';
import type { SurveyedFile } from './survey-files.ts';

const OTHER_MODEL = /\.(dae|stl|ply|3ds|blend|max|m[ab]|usd[acz]?|abc|c4d|skp|3mf)$/i;

/** Whether the name is that of a model in a format that is not read. */
export const isForeignModel = (path: string): boolean => OTHER_MODEL.test(path);

export function listPaths(files: readonly SurveyedFile[]): string {
  const paths = files.slice(0, 5).map(({ path }) => path);
  return files.length > 5 ? `${paths.join(', ')} and ${files.length - 5} more` : paths.join(', ');
}

export function refuse(files: readonly SurveyedFile[], wanted: string, remedy: string): never {
  const pointer = files.find(({ format }) => format === 'lfs-pointer');
  const foreign = files.find(({ path }) => isForeignModel(path));
  let message = `None of ${listPaths(files)} is ${wanted}. ${remedy}.`;
  if (pointer)
    message = `${pointer.path}: it is a Git LFS pointer, not the file itself. Fetch it with "git lfs pull".`;
  else if (foreign)
    message = `${foreign.path}: this format is not read. Export it as glTF 2.0 (.glb) or FBX.`;
  else if (files.length === 0) message = `There are no files in what was given. ${remedy}.`;
  else if (files.length === 1) message = `${files[0].path}: it is not ${wanted}. ${remedy}.`;
  throw new RigstageError('invalid-file', message);
}

/** Warns of the files that are not even candidates, but look as if they were meant to be used. */
export function warnOfUnread(
  files: readonly SurveyedFile[],
  misnamed: readonly SurveyedFile[],
  warnings: Warnings,
): void {
  if (misnamed.length > 0) {
    warnings.add(`Left out as damaged, or not what the extension says: ${listPaths(misnamed)}.`);
  }
  const foreign = files.filter(({ path, format }) => !format && isForeignModel(path));
  if (foreign.length > 0) {
    warnings.add(
      `Left out, as of a format that is not read: ${listPaths(foreign)}. Export as glTF 2.0 (.glb) or FBX.`,
    );
  }
  for (const { path } of files.filter(({ format }) => format === 'lfs-pointer')) {
    warnings.add(`${path} is a Git LFS pointer, and is left out. Fetch it with "git lfs pull".`);
  }
}
