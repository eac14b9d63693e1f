import { messageOf, RigstageError } from '../rig/error.ts';
import { createFileFinder, pathOf } from './find-linked-file.ts';
import { isGltf } from './gltf/container.ts';
import { baseName, decodeLink } from './link-path.ts';
import { memoize } from './memoize.ts';
import type { Bytes, ModelFile, Warnings } from './model-file.ts';

function listNames(files: readonly File[]): string {
  const names = files.slice(0, 5).map(pathOf).join(', ');
  return files.length > 5 ? `${names} and ${files.length - 5} more` : names;
}

async function readBytes(file: File): Promise<Bytes> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch (cause) {
    const message = `${file.name} could not be read (${messageOf(cause)}). Choose the file again.`;
    throw new RigstageError('missing-file', message, { cause });
  }
}

async function chooseModel(files: readonly File[], warnings: Warnings): Promise<File> {
  if (files.length === 1) return files[0];
  // A dropped folder arrives as a file that cannot be read, and must not spoil the rest.
  const verdicts = await Promise.all(files.map((file) => isGltf(file).catch(() => false)));
  const [first, ...others] = files.filter((_, i) => verdicts[i]);
  if (others.length > 0) {
    warnings.add(`Several models were given: ${pathOf(first)} is loaded, and not ${listNames(others)}.`);
  }
  // A damaged model is still read, because reading it tells what is wrong with it.
  const model = first ?? files.find((file) => /\.(gltf|glb|vrm)$/i.test(file.name));
  if (model) return model;
  throw new RigstageError(
    'invalid-file',
    `None of ${listNames(files)} is a model. Add the .gltf or .glb file.`,
  );
}

/** Picks the model among loose files. Whatever URIs it holds, only these files are ever read. */
export async function openFiles(given: readonly File[], warnings: Warnings): Promise<ModelFile> {
  const withoutSidecars = given.filter((file) => !baseName(file.name).startsWith('._'));
  const files = withoutSidecars.length > 0 ? withoutSidecars : given;
  const model = await chooseModel(files, warnings);
  const find = createFileFinder(model, files, warnings);
  const read = memoize(readBytes);

  const readLinked = async (uri: string): Promise<Bytes> => {
    const file = find(uri);
    if (file) return read(file);
    const message = `"${decodeLink(uri)}" is not among the files given. Choose it together with the model.`;
    throw new RigstageError('missing-file', message);
  };
  return { name: model.name, bytes: await readBytes(model), readLinked };
}
