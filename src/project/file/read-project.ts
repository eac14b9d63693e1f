import { fromFile } from '../../formats/files/given-file.ts';
import type { Bytes } from '../../formats/model-file.ts';
import { nameErrors } from '../../formats/name-errors.ts';
import { createProgress } from '../../formats/progress.ts';
import { openZip } from '../../formats/zip/open-zip.ts';
import { checkJson, checkProjectLimit } from './limits.ts';
import { damaged, type Unpacked, unpackProject } from './unpack.ts';

const TEXTS = ['project.json', 'workplace.json'];

async function unzip(file: File): Promise<Map<string, Bytes>> {
  const zip = fromFile(file);
  const files = new Map<string, Bytes>();
  const checkCount = (count: number): void => checkProjectLimit('files', count);
  for (const entry of await openZip(zip, { bytes: 0, files: 0 }, createProgress(), checkCount)) {
    const path = entry.path.slice(zip.path.length + 1);
    const isJson = TEXTS.includes(path);
    if (isJson) checkProjectLimit('bytes of JSON', entry.size);
    const bytes = await entry.read();
    if (isJson) checkJson(bytes);
    files.set(path, bytes);
  }
  return files;
}

/** Reads a `.rigstage` file, or rejects with a `RigstageError` that names it. */
export async function readProject(file: File): Promise<Unpacked> {
  const files = await nameErrors(file.name, () => unzip(file));
  const [json, place] = TEXTS.map((path) => new TextDecoder().decode(files.get(path)));
  if (!json) throw damaged(file.name, 'it holds no project.json');
  return unpackProject(file.name, json, files, place);
}
