/** Hands a file to the user. Signs that a file system would refuse, or take for a path, become dashes. */
export function download(blob: Blob, name: string): void {
  const href = URL.createObjectURL(blob);
  const safeName = name.replace(/[\\/:*?"<>|\p{Cc}]/gu, '-');
  Object.assign(document.createElement('a'), { href, download: safeName }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
