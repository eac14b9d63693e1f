import type { Bytes } from '../model-file.ts';

/** Formats are recognised by their first bytes, since a file's `mimeType` and extension are often wrong. */
export function findPictureFault(bytes: Bytes): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  const isKnown = /^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP|\xabKTX 20)/s.test(head);
  return isKnown ? undefined : 'is not a PNG, JPEG or WebP file';
}
