import { decodeLink, splitPath } from './link-path.ts';
import type { Warnings } from './model-file.ts';

export function pathOf(file: File): string {
  return file.webkitRelativePath || file.name;
}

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

/** Makes a search among `files` for the one that `model` means by a URI: by its path, or else by its name. */
export function createFileFinder(
  model: File,
  files: readonly File[],
  warnings: Warnings,
): (uri: string) => File | undefined {
  const folder = splitPath(pathOf(model)).slice(0, -1).join('/');
  const byName = new Map<string, { file: File; path: string[] }[]>();
  for (const file of files) {
    const path = splitPath(pathOf(file));
    const name = fold(path.at(-1) ?? '');
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name)?.push({ file, path });
  }

  return (uri) => {
    for (const spelling of [decodeLink(uri), uri]) {
      const sought = splitPath(`${folder}/${spelling}`);
      const [best, next] = (byName.get(fold(sought.at(-1) ?? '')) ?? [])
        .map(({ file, path }) => ({ file, score: likeness(sought, path) }))
        .sort((a, b) => b.score - a.score);
      if (!best) continue;
      if (next?.score === best.score) {
        warnings.add(
          `Several of the files could be "${spelling}". The first, ${pathOf(best.file)}, is used.`,
        );
      }
      return best.file;
    }
    return undefined;
  };
}
