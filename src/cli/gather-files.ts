import { constants } from 'node:fs';
import { access, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, sep } from 'node:path';
import { POSE_EXTENSION } from '../formats/files/detect-format.ts';
import { kindByName } from '../formats/files/file-kinds.ts';
import { LIMITS } from '../formats/limits.ts';
import { RigstageError } from '../rig/error.ts';
import { memoize } from '../rig/memoize.ts';
import { fileFault } from './file-fault.ts';
import type { Link } from './find-link.ts';
import { COMPANION, createLinkFinder, modelFolders } from './find-link.ts';
import { linksOf } from './links.ts';
import { listFolder, MAX_ENTRIES } from './list-folder.ts';

/** Real paths, by their names: paths with slashes, from the nearest folder that holds them all. */
export type Gathered = ReadonlyMap<string, string>;

const isKnown = (path: string): boolean =>
  kindByName(path) !== undefined || POSE_EXTENSION.test(path) || COMPANION.test(path);
const isWithin = (path: string, folder: string): boolean => path.startsWith(join(folder, sep));

/** A file or a folder that the user named. */
interface Input {
  /** With symbolic links resolved. */
  readonly real: string;
  /** The file itself, or those of known kinds in the folder. Only the last component of each may be a symbolic link. */
  readonly files: readonly string[];
}

async function expand(input: string): Promise<Input> {
  const fault = fileFault(input, 'read');
  const found = await stat(input).catch(fault);
  await access(input, constants.R_OK).catch(fault);
  if (!found.isFile() && !found.isDirectory())
    throw new RigstageError(
      'invalid-argument',
      `${input} is not a file or a folder. Save it as a file first.`,
    );
  const real = await realpath(input).catch(fault);
  if (found.isFile()) return { real, files: [join(await realpath(dirname(input)), basename(input))] };
  const { files, isWhole } = await listFolder(real).catch(fault);
  if (!isWhole) {
    const most = MAX_ENTRIES.toLocaleString('en');
    throw new RigstageError('too-large', `${input} holds over ${most} files. Name the model's own folder.`);
  }
  if (files.some(isKnown)) return { real, files: files.filter(isKnown) };
  throw new RigstageError(
    'missing-file',
    `${input} holds nothing that Rigstage opens. Name a model's folder.`,
  );
}

/** No more than a model may have, since each is sought on the disk. */
async function distinctLinks(path: string): Promise<Link[]> {
  const links = new Map((await linksOf(path)).map((link) => [link.join('\n'), link]));
  return [...links.values()].slice(0, LIMITS.linkedFiles);
}

function nameAll(files: ReadonlyMap<string, string>): Gathered {
  const folders = [...files.keys()].map((path) => dirname(path).split(sep).filter(Boolean));
  const differing = (folders[0] ?? []).findIndex((step, i) => folders.some((other) => other[i] !== step));
  const shared = differing < 0 ? folders[0]?.length : differing;
  const nameOf = (path: string): string => path.split(sep).filter(Boolean).slice(shared).join('/');
  return new Map([...files].map(([path, real]) => [nameOf(path), real]));
}

/**
 * The files named, those of known kinds in the folders named, and all that they refer to. A model may be untrusted, so
 * a file that was not named must really lie in a folder that was, or in one of the model's. `warn` is called for the
 * rest.
 */
export async function gatherFiles(
  inputs: readonly string[],
  warn?: (text: string) => void,
): Promise<Gathered> {
  const expanded: Input[] = [];
  for (const input of inputs) expanded.push(await expand(input));
  const named = expanded.map(({ real }) => real);
  // Both give real paths, by the paths at which the files were found.
  const [taken, refused] = [new Map<string, string>(), new Map<string, string>()];

  /** Takes a file if it is allowed. No file is gathered in any other way. */
  const take = async (path: string, folders: readonly string[], isOfKind: (real: string) => boolean) => {
    const real = await realpath(path).catch(fileFault(path, 'read'));
    const isInside = [...named, ...folders].some((folder) => isWithin(real, folder));
    const isAllowed = named.includes(real) || (isInside && isOfKind(real));
    (isAllowed ? taken : refused).set(path, real);
    return isAllowed;
  };
  for (const path of expanded.flatMap(({ files }) => files)) await take(path, [], isKnown);

  const [find, foldersOf, linksAt] = [createLinkFinder(), memoize(modelFolders), memoize(distinctLinks)];
  for (const model of [...taken.keys()]) {
    // What a linked file links to in turn is held to the model's folders, not to its own.
    const folders = await foldersOf(dirname(model));
    const brought = new Set([model]);
    for (const from of brought) {
      for (const link of await linksAt(from)) {
        for await (const candidates of find(from, link, folders)) {
          for (const path of candidates)
            if (await take(path, folders, (real) => COMPANION.test(real))) brought.add(path);
          if (candidates.some((path) => brought.has(path))) break;
        }
      }
    }
  }

  for (const [path, real] of refused) {
    if (taken.has(path)) continue;
    const cause =
      path === real ? "it lies outside the model's folder" : `a symbolic link leads from it to ${real}`;
    warn?.(`${path} is left out: ${cause}. Name it on the command line to bring it in.`);
  }
  return nameAll(taken);
}
