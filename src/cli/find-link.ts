import { readdir } from 'node:fs/promises';
import { dirname, join, parse, resolve } from 'node:path';
import { baseName } from '../formats/files/paths.ts';
import { memoize } from '../rig/memoize.ts';
import { isFile, listFolder } from './list-folder.ts';

/** The ways to read one reference to another file, the likeliest first. */
export type Link = readonly string[];

const PICTURE = /\.(png|jpe?g|webp|avif|gif|bmp|tga|tiff?|dds|psd|ktx2)$/i;
/** A model may be untrusted, so it can bring only such files with it, whatever it names. */
export const COMPANION = new RegExp(`${PICTURE.source}|\\.(mtl|bin|glbin|glbuf)$`, 'i');
/** Where Sketchfab and Maya keep pictures, beside the model's folder. */
const PICTURE_FOLDER = /^(textures|sourceimages)$/i;
/** How many folders below a model a file is sought by name. */
const SEARCH_DEPTH = 2;

/** The folders from which a model in `folder` may bring files: that, and those for pictures that are not links. */
export async function modelFolders(folder: string): Promise<string[]> {
  const beside = await readdir(dirname(folder), { withFileTypes: true }).catch(() => []);
  const ofPictures = beside.filter((entry) => entry.isDirectory() && PICTURE_FOLDER.test(entry.name));
  return [folder, ...ofPictures.map(({ name }) => join(dirname(folder), name))];
}

/** Alike for names that differ in letter case, or in the extension of a picture. */
function looseName(path: string): string {
  const name = baseName(path).normalize('NFC').toLowerCase();
  return PICTURE.test(name) ? `${parse(name).name}.picture` : name;
}

async function indexFolder(folder: string): Promise<Map<string, string[]>> {
  const index = new Map<string, string[]>();
  const { files } = await listFolder(folder, SEARCH_DEPTH).catch(() => ({ files: [] }));
  for (const path of files.filter((path) => COMPANION.test(path))) {
    const alike = index.get(looseName(path)) ?? [];
    alike.push(path);
    index.set(looseName(path), alike);
  }
  return index;
}

/**
 * Returns what the file at `from` may mean by a link, the likeliest first: the very path, then all of that name in a
 * folder.
 */
export type LinkFinder = (from: string, link: Link, folders: readonly string[]) => AsyncGenerator<string[]>;

export function createLinkFinder(): LinkFinder {
  const indexOf = memoize(indexFolder);
  return async function* (from, link, folders) {
    for (const spelling of link.filter((spelling) => COMPANION.test(spelling))) {
      const path = spelling.replaceAll('\\', '/');
      const written = resolve(dirname(from), path);
      // On Windows, two slashes would name another computer.
      if (!path.startsWith('//') && (await isFile(written))) yield [written];
      for (const folder of new Set([dirname(from), ...folders]))
        yield (await indexOf(folder)).get(looseName(path)) ?? [];
    }
  };
}
