import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { dirname, resolve, sep } from 'node:path';
import { RigstageError } from '../rig/error.ts';
import { fileFault } from './file-fault.ts';
import { COMPANION, createLinkFinder } from './find-link.ts';
import { linksOf } from './links.ts';
import { listFolder, MOST_ENTRIES } from './list-folder.ts';

/** Absolute paths, by their names: paths with slashes, from the nearest folder that holds them all. */
export type Gathered = ReadonlyMap<string, string>;

const OPENABLE = /\.(gltf|glb|vrm|obj|bvh|txt|csv|tsv|dat|zip|rigstage|mp3|wav|ogg|opus|m4a|aac|flac)$/i;

async function expand(input: string): Promise<string[]> {
  const fault = fileFault(input, 'read');
  const found = await stat(input).catch(fault);
  await access(input, constants.R_OK).catch(fault);
  if (found.isFile()) return [resolve(input)];
  if (!found.isDirectory())
    throw new RigstageError(
      'invalid-argument',
      `${input} is not a file or a folder. Save it as a file first.`,
    );
  const { files, isWhole } = await listFolder(resolve(input)).catch(fault);
  if (!isWhole) {
    const most = MOST_ENTRIES.toLocaleString('en');
    throw new RigstageError('too-large', `${input} holds over ${most} files. Name the model's own folder.`);
  }
  const known = files.filter((path) => OPENABLE.test(path) || COMPANION.test(path));
  if (known.length > 0) return known;
  throw new RigstageError(
    'missing-file',
    `${input} holds nothing that Rigstage opens. Name a model's folder.`,
  );
}

function nameAll(paths: readonly string[]): Gathered {
  const folders = paths.map((path) => dirname(path).split(sep).filter(Boolean));
  const differing = (folders[0] ?? []).findIndex((step, i) => folders.some((other) => other[i] !== step));
  const shared = differing < 0 ? folders[0]?.length : differing;
  return new Map(paths.map((path) => [path.split(sep).filter(Boolean).slice(shared).join('/'), path]));
}

/** The files named, those of known kinds in the folders named, and all that they refer to. */
export async function gatherFiles(inputs: readonly string[]): Promise<Gathered> {
  const paths = new Set<string>();
  for (const input of inputs) for (const path of await expand(input)) paths.add(path);
  const find = createLinkFinder();
  for (const path of paths)
    for (const link of await linksOf(path)) for (const linked of await find(path, link)) paths.add(linked);
  return nameAll([...paths]);
}
