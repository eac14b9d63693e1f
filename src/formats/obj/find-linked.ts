import { messageOf, RigstageError } from '../../rig/error.ts';
import { baseName, stemOf } from '../link-path.ts';
import type { ModelFile } from '../model-file.ts';
import { findPictureFault } from '../picture-format.ts';

const PICTURE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'webp'];

/** OBJ and MTL files hold paths of the author's disk, in which `#`, `?` and `%` are plain letters. */
function toUri(path: string): string {
  if (/^https?:\/\//i.test(path)) return path;
  return path
    .split(/[/\\]+/)
    .map(encodeURIComponent)
    .join('/');
}

/** A path as written, then where its file may be now that it has left the author's disk. */
function spellings(path: string): string[] {
  return [path, baseName(path), baseName(path).toLowerCase()];
}

interface Search {
  readonly from: ModelFile;
  readonly written: string;
  readonly guesses: readonly string[];
  /** Says why a file will not do. */
  readonly findFault?: (file: ModelFile) => string | undefined;
}

/** Rejects with the reason why the path as written would not do. */
async function search(
  { from, written, guesses, findFault }: Search,
  warn: (text: string) => void,
): Promise<ModelFile> {
  let reason: string | undefined;
  for (const path of new Set([...spellings(written), ...guesses])) {
    try {
      const file = await from.openLinked(toUri(path));
      const fault = findFault?.(file);
      if (fault) throw new Error(`${file.name} ${fault}. Save it as PNG, JPEG or WebP.`);
      if (file.name.normalize() !== baseName(written).normalize())
        warn(`${file.name} is used for "${written}".`);
      return file;
    } catch (error) {
      reason ??= messageOf(error);
    }
  }
  throw new RigstageError('missing-file', reason ?? '');
}

const unquote = (path: string): string => path.replace(/^"(.*)"$/, '$1');

/** A renamed model still names its old MTL file, so one of its new name will do if it names just one. */
export function findLibrary(
  obj: ModelFile,
  path: string,
  isOnly: boolean,
  warn: (text: string) => void,
): Promise<ModelFile> {
  return search(
    { from: obj, written: unquote(path), guesses: isOnly ? [`${stemOf(obj.name)}.mtl`] : [] },
    warn,
  );
}

/** Pictures are often converted for the web while the MTL file still names the original. */
export function findPicture(mtl: ModelFile, path: string, warn: (text: string) => void): Promise<ModelFile> {
  const written = unquote(path);
  const folder = written.replace(/[^/\\]*$/, '');
  const names = PICTURE_EXTENSIONS.map((extension) => `${stemOf(written)}.${extension}`);
  const guesses = [...names.map((name) => folder + name), ...names];
  return search({ from: mtl, written, guesses, findFault: ({ bytes }) => findPictureFault(bytes) }, warn);
}
