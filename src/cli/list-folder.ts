import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { comparePaths } from '../formats/files/paths.ts';

/** So that a home folder, given by mistake, is not searched for minutes. */
export const MAX_ENTRIES = 50_000;

export function isFile(path: string): Promise<boolean> {
  return stat(path).then(
    (found) => found.isFile(),
    () => false,
  );
}

/**
 * The files down to `depth` folders below `folder`, nearest first, without hidden ones. Links to folders are not
 * followed, and a subfolder that cannot be read is passed over.
 */
export async function listFolder(
  folder: string,
  depth = Number.POSITIVE_INFINITY,
): Promise<{ files: string[]; isWhole: boolean }> {
  const files: string[] = [];
  const folders = [{ path: folder, level: 0 }];
  for (const { path, level } of folders) {
    if (files.length + folders.length > MAX_ENTRIES) return { files, isWhole: false };
    const reading = readdir(path, { withFileTypes: true });
    const entries = await (level === 0 ? reading : reading.catch(() => []));
    for (const entry of entries.sort((a, b) => comparePaths(a.name, b.name))) {
      if (/^(\.|node_modules$|__MACOSX$)/.test(entry.name)) continue;
      const child = join(path, entry.name);
      if (entry.isDirectory() && level < depth) folders.push({ path: child, level: level + 1 });
      else if (entry.isFile() || (entry.isSymbolicLink() && (await isFile(child)))) files.push(child);
    }
  }
  return { files, isWhole: true };
}
