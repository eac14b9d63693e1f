import type { Bytes } from '../model-file.ts';

/** Formats are recognised by their first bytes, since a file's `mimeType` and extension are often wrong. */
export function findPictureFault(bytes: Bytes): string | undefined {
  const head = String.fromCharCode(...bytes.subarray(0, 12));
  if (/^(\x89PNG|\xff\xd8\xff|RIFF.{4}WEBP)/s.test(head)) return undefined;
  return head.startsWith('\xabKTX') ? 'is KTX2, which is not supported' : 'is not a PNG, JPEG or WebP file';
}
