import { memoize } from '../../rig/memoize.ts';
import type { Warnings } from '../model-file.ts';
import type { GivenFile } from './given-file.ts';
import { baseName, decodeLink, splitPath } from './paths.ts';

/** How many folders from the top, and how many steps from the end, tell files of one name apart. */
const [MAX_FOLDERS, MAX_ENDING] = [32, 4];

/** macOS decomposes accents, and both it and Windows ignore letter case. */
function fold(path: string): string {
  return path.normalize('NFC').toLowerCase();
}

function indexBy(files: readonly GivenFile[], keysOf: (path: string) => string[]): Map<string, GivenFile[]> {
  const index = new Map<string, GivenFile[]>();
  for (const file of files) {
    for (const key of keysOf(fold(file.path))) if (!index.get(key)?.push(file)) index.set(key, [file]);
  }
  return index;
}

/** Each folder around `place` with each ending of `path`: the nearest folder first, and the longest ending. */
function listClues(place: string, path: string): string[] {
  const folders = splitPath(place).slice(0, -1).slice(0, MAX_FOLDERS);
  const endings = splitPath(path)
    .slice(-MAX_ENDING)
    .map((_, i, steps) => steps.slice(i).join('/'));
  const clues: string[] = [];
  for (let depth = folders.length; depth >= 0; depth--) {
    for (const ending of endings) clues.push(`${folders.slice(0, depth).join('/')}\n${ending}`);
  }
  return clues;
}

/** Makes a search among `files` for the one that a file means by a URI: by its path, or else the nearest of its name. */
export function createFileFinder(
  files: readonly GivenFile[],
  warnings: Warnings,
): (from: GivenFile, uri: string) => GivenFile | undefined {
  const byPath = indexBy(files, (path) => [splitPath(path).join('/')]);
  const byName = indexBy(files, (path) => [baseName(path)]);
  // Every part's folder may hold a texture.png, so those of one name are not searched one by one.
  const byClue = memoize((name: string) => indexBy(byName.get(name) ?? [], (path) => listClues(path, path)));

  const findNearest = (from: string, sought: string): GivenFile[] => {
    const index = byClue(baseName(sought));
    return index.get(listClues(from, sought).find((clue) => index.has(clue)) ?? '') ?? [];
  };

  return (from, uri) => {
    for (const spelling of [decodeLink(uri), uri]) {
      const sought = splitPath(`${from.path}/../${spelling}`).join('/');
      const alike = byPath.get(fold(sought)) ?? findNearest(fold(from.path), fold(spelling));
      const name = baseName(sought);
      const exact = alike.filter(({ path }) => path.endsWith(name));
      const [best, next] = exact.length > 0 ? exact : alike;
      if (next)
        warnings.add(`Several of the files could be "${spelling}". The first, ${best.path}, is used.`);
      if (best) return best;
    }
    return undefined;
  };
}
