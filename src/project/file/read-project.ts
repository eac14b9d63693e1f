import { fromFile } from '../../formats/given-file.ts';
import type { Bytes } from '../../formats/model-file.ts';
import { nameErrors } from '../../formats/name-errors.ts';
import { createProgress } from '../../formats/progress.ts';
import { openZip } from '../../formats/zip/open-zip.ts';
import { damaged, type Unpacked, unpackProject } from './unpack.ts';

async function unzip(file: File): Promise<Map<string, Bytes>> {
  const zip = fromFile(file);
  const files = new Map<string, Bytes>();
  for (const entry of await openZip(zip, { bytes: 0, files: 0 }, createProgress())) {
    files.set(entry.path.slice(zip.path.length + 1), await entry.read());
  }
  return files;
}

/** Reads a `.rigstage` file, or rejects with a `RigstageError` that names it. */
export async function readProject(file: File): Promise<Unpacked> {
  const files = await nameErrors(file.name, () => unzip(file));
  const [json, place] = ['project.json', 'workplace.json'].map((path) =>
    new TextDecoder().decode(files.get(path)),
  );
  if (!json) throw damaged(file.name, 'it holds no project.json');
  return unpackProject(file.name, json, files, place);
}
