import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';
import { detectFormat, type Format } from '../formats/files/detect-format.ts';
import { fromFile } from '../formats/files/given-file.ts';

/** The file at `path`, not yet read, under another name. */
export async function openFile(path: string, name: string): Promise<File> {
  const [blob, { size }] = await Promise.all([openAsBlob(path), stat(path)]);
  // Node counts a blob's size modulo 4 GiB, by which a huge file would pass the limit.
  return Object.defineProperty(new File([blob], name), 'size', { value: size });
}

/** The format of the file at `path`, by its content. */
export async function detectFormatAt(path: string): Promise<Format | undefined> {
  return detectFormat(fromFile(await openFile(path, path)));
}
