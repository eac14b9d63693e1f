import type { Picture } from '../../rig/material.ts';
import type { ModelFile } from '../model-file.ts';
import { baseName, stemOf } from './paths.ts';

type Warn = (text: string) => void;

const PICTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga'];

/** OBJ, MTL and FBX files hold paths of the author's disk, in which `#`, `?` and `%` are plain letters. */
function toUri(path: string): string {
  if (/^https?:\/\//i.test(path)) return path;
  return path
    .split(/[/\\]+/)
    .map(encodeURIComponent)
    .join('/');
}

/**
 * Tries a path as written, then where its file may be now that it has left the author's disk, until `read` takes
 * one. Rejects with why `read` refused a file, or else with why the path as written was not found.
 */
async function search<Result>(
  from: ModelFile,
  written: string,
  guesses: readonly string[],
  read: (file: ModelFile) => Result | Promise<Result>,
  warn: Warn,
): Promise<Result> {
  const name = baseName(written);
  let absence: unknown;
  let refusal: unknown;
  for (const path of new Set([written, name, name.toLowerCase(), ...guesses])) {
    let file: ModelFile | undefined;
    try {
      file = await from.openLinked(toUri(path));
      const result = await read(file);
      if (file.name.normalize() !== name.normalize()) warn(`${file.name} is used for "${written}".`);
      return result;
    } catch (error) {
      if (file) refusal ??= error;
      else absence ??= error;
    }
  }
  throw refusal ?? absence;
}

/** A renamed model still names its old MTL file, so one of its new name will do if it names just one. */
export function findLibrary(obj: ModelFile, path: string, isOnly: boolean, warn: Warn): Promise<ModelFile> {
  return search(obj, path, isOnly ? [`${stemOf(obj.name)}.mtl`] : [], (file) => file, warn);
}

/** Pictures are often converted while the model still names the original. `places` are more paths to try. */
export function findPicture(
  from: ModelFile,
  written: string,
  read: (file: ModelFile) => Promise<Picture>,
  warn: Warn,
  places: readonly string[] = [],
): Promise<Picture> {
  const folder = written.slice(0, Math.max(written.lastIndexOf('/'), written.lastIndexOf('\\')) + 1);
  const names = PICTURE_EXTENSIONS.map((extension) => `${stemOf(written)}.${extension}`);
  return search(from, written, [...places, ...names.map((name) => folder + name), ...names], read, warn);
}
