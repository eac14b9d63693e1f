import { dirname, parse, resolve } from 'node:path';
import { baseName } from '../formats/link-path.ts';
import { memoize } from '../rig/memoize.ts';
import type { Link } from './links.ts';
import { isFile, listFolder } from './list-folder.ts';

const PICTURE = /\.(png|jpe?g|webp|avif|gif|bmp|tga|tiff?|dds|psd|ktx2)$/i;
/** A model may be a stranger's, so it can bring only such files with it, whatever it names. */
export const COMPANION = new RegExp(`${PICTURE.source}|\\.(mtl|bin|glbin|glbuf)$`, 'i');
/** How many folders below a model a file is sought by name. */
const SEARCH_DEPTH = 2;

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

/** Makes a search for what the file at `from` means: the very path, or else all of that name, for a reader to choose. */
export function createLinkFinder(): (from: string, link: Link) => Promise<string[]> {
  const indexOf = memoize(indexFolder);
  return async (from, link) => {
    const folder = dirname(from);
    for (const spelling of link.filter((spelling) => COMPANION.test(spelling))) {
      const path = spelling.replaceAll('\\', '/');
      // On Windows, two slashes would name another computer.
      if (!path.startsWith('//') && (await isFile(resolve(folder, path)))) return [resolve(folder, path)];
      const alike = (await indexOf(folder)).get(looseName(path));
      if (alike) return alike;
    }
    return [];
  };
}
