import type { GivenFile } from './given-file.ts';
import { decodeLink, splitPath } from './link-path.ts';
import type { Warnings } from './model-file.ts';

/** macOS decomposes accents, and both it and Windows ignore letter case. */
function fold(step: string): string {
  return step.normalize('NFC').toLowerCase();
}

/** How well two paths agree, from the file name back. 0 when the names differ; spelling only breaks ties. */
function likeness(sought: readonly string[], given: readonly string[]): number {
  let score = 0;
  for (let back = 1; back <= Math.min(sought.length, given.length); back++) {
    const [a, b] = [sought[sought.length - back], given[given.length - back]];
    if (fold(a) !== fold(b)) return score;
    score += a === b ? 1.001 : 1;
  }
  return sought.length === given.length ? score + 0.5 : score;
}

function append<Value>(lists: Map<string, Value[]>, key: string, value: Value): void {
  if (!lists.get(key)?.push(value)) lists.set(key, [value]);
}

/** Makes a search among `files` for the one that a file means by a URI: by its path, or else by its name. */
export function createFileFinder(
  files: readonly GivenFile[],
  warnings: Warnings,
): (from: GivenFile, uri: string) => GivenFile | undefined {
  // A whole path is looked up first, or a name that every folder has would be searched once for each.
  const byPath = new Map<string, GivenFile[]>();
  const byName = new Map<string, GivenFile[]>();
  for (const file of files) {
    const path = splitPath(fold(file.path));
    append(byPath, path.join('/'), file);
    append(byName, path.at(-1) ?? '', file);
  }

  return (from, uri) => {
    for (const spelling of [decodeLink(uri), uri]) {
      const sought = splitPath(`${from.path}/../${spelling}`);
      const [best, next] = (byPath.get(fold(sought.join('/'))) ?? byName.get(fold(sought.at(-1) ?? '')) ?? [])
        .map((file) => ({ file, score: likeness(sought, splitPath(file.path)) }))
        .sort((a, b) => b.score - a.score);
      if (!best) continue;
      if (next?.score === best.score) {
        warnings.add(`Several of the files could be "${spelling}". The first, ${best.file.path}, is used.`);
      }
      return best.file;
    }
    return undefined;
  };
}
