/** A character takes up to four bytes, and file systems allow 255. */
const MAX_SIGNS = 60;

/**
 * Removes leading dots, which would hide the file, and invisible characters, which could disguise its extension.
 * Characters that a file system would refuse, or take for a path, become dashes.
 */
export function fileName(name: string, extension: string): string {
  const plain = name.replace(/\p{Bidi_Control}/gu, '').replace(/[\\/:*?"<>|\p{Cc}]/gu, '-');
  const signs = [...plain.replace(/^[.\s]+/, '')].slice(0, MAX_SIGNS);
  return `${signs.join('').replace(/[.\s]+$/, '') || 'Untitled'}.${extension}`;
}

/** Downloads a file. `name` may be any text. */
export function download(blob: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName(name, extension) }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
