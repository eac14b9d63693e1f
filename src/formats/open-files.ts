import { RigstageError } from '../rig/error.ts';
import { createFileFinder } from './find-linked-file.ts';
import type { GivenFile } from './given-file.ts';
import { baseName, decodeLink } from './link-path.ts';
import { memoize } from './memoize.ts';
import type { ModelFile, Warnings } from './model-file.ts';
import { nameErrors } from './name-errors.ts';
import type { Progress } from './progress.ts';

/** Reads one of a source's files. Errors do not name it. */
export type Opener = (file: GivenFile, progress?: Progress) => Promise<ModelFile>;

/** Whatever URIs a loose or zipped file holds, they lead only to others of `files`. */
export function createOpener(files: readonly GivenFile[], warnings: Warnings): Opener {
  let find: ReturnType<typeof createFileFinder> | undefined;

  const open: Opener = async (file, progress) => {
    const openAmongFiles = async (uri: string): Promise<ModelFile> => {
      find ??= createFileFinder(files, warnings);
      const linked = find(file, uri);
      if (linked) return openOnce(linked);
      const message = `"${decodeLink(uri)}" is not among the files given. Choose it together with the model.`;
      throw new RigstageError('missing-file', message);
    };
    const openLinked = file.openLinked ?? openAmongFiles;
    return { name: baseName(file.path), bytes: await file.read(progress), openLinked };
  };
  const openOnce = memoize((file: GivenFile) => nameErrors(baseName(file.path), () => open(file)));
  return open;
}
