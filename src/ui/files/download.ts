/** Four bytes each at most, of the 255 that file systems allow. */
const MAX_SIGNS = 60;

/**
 * Without the leading dots that would hide the file, or the invisible signs that could disguise its ending.
 * Signs that a file system would refuse, or take for a path, become dashes.
 */
export function fileName(name: string, extension: string): string {
  const plain = name.replace(/\p{Bidi_Control}/gu, '').replace(/[\\/:*?"<>|\p{Cc}]/gu, '-');
  const signs = [...plain.replace(/^[.\s]+/, '')].slice(0, MAX_SIGNS);
  return `${signs.join('').replace(/[.\s]+$/, '') || 'Untitled'}.${extension}`;
}

/** Hands a file to the user. `name` may be any text. */
export function download(blob: Blob, name: string, extension: string): void {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: fileName(name, extension) }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
