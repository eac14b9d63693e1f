import { fileName } from './file-name.ts';

/** Hands a file to the user. `name` may be any text. */
export function download(blob: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName(name, extension) }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
