import { openAsBlob } from 'node:fs';
import { stat } from 'node:fs/promises';

/** The file at `path`, not yet read, under another name. */
export async function openFile(path: string, name: string): Promise<File> {
  const [blob, { size }] = await Promise.all([openAsBlob(path), stat(path)]);
  // Node counts a blob's size modulo 4 GiB, by which a huge file would pass the limit.
  return Object.defineProperty(new File([blob], name), 'size', { value: size });
}
