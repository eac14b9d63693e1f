import { RigstageError } from '../../rig/error.ts';
import { memoize, once } from '../../rig/memoize.ts';
import type { ModelFile, Warnings } from '../model-file.ts';
import { nameErrors } from '../name-errors.ts';
import type { Progress } from '../progress.ts';
import type { GivenFile, Inspector } from './given-file.ts';
import { baseName, decodeLink } from './paths.ts';

/** Reads one of a source's files. Errors do not name it. */
export type Opener = (file: GivenFile, progress?: Progress, inspect?: Inspector) => Promise<ModelFile>;

const importFinder = once(() => import('./find-linked-file.ts'));

/** Whatever URIs a loose or zipped file holds, they lead only to others of `files`. */
export function createOpener(files: readonly GivenFile[], warnings: Warnings): Opener {
  const finder = once(async () => (await importFinder()).createFileFinder(files, warnings));

  const open: Opener = async (file, progress, inspect) => {
    const openAmongFiles = async (uri: string): Promise<ModelFile> => {
      const linked = (await finder())(file, uri);
      if (linked) return openOnce(linked);
      const message = `"${decodeLink(uri)}" is not among the files given. Choose it together with the model.`;
      throw new RigstageError('missing-file', message);
    };
    const openLinked = file.openLinked ?? openAmongFiles;
    const bytes = await file.read(progress, inspect);
    return { name: baseName(file.path), bytes, openLinked, isAmongFiles: files.length > 1 };
  };
  const openOnce = memoize((file: GivenFile) => nameErrors(baseName(file.path), () => open(file)));
  return open;
}
