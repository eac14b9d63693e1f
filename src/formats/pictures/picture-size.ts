import type { Bytes } from '../model-file.ts';

type Size = readonly [width: number, height: number];

/** The markers from 0xc0 to 0xcf start a frame, except for these. */
const NOT_FRAMES = [0xc4, 0xc8, 0xcc];

function ofJpeg(view: DataView): Size {
  for (let at = 2; ; ) {
    const marker = view.getUint8(at + 1);
    if (marker >> 4 === 0xc && !NOT_FRAMES.includes(marker))
      return [view.getUint16(at + 7), view.getUint16(at + 5)];
    // Decoders pass over padding between segments.
    at += view.getUint8(at) !== 0xff || marker === 0xff ? 1 : 2 + view.getUint16(at + 2);
  }
}

function ofWebp(view: DataView, kind: string): Size {
  const bits = (at: number, shift: number, count: number): number =>
    (view.getUint32(at, true) >>> shift) % 2 ** count;
  if (kind === 'VP8X') return [bits(24, 0, 24) + 1, bits(26, 8, 24) + 1];
  return kind === 'VP8L' ? [bits(21, 0, 14) + 1, bits(21, 14, 14) + 1] : [bits(26, 0, 14), bits(26, 16, 14)];
}

/** What the header of a PNG, JPEG, WebP, BMP or TGA file states, or 0 by 0. Only its name tells a TGA file. */
export function pictureSize({ name, bytes }: { readonly name: string; readonly bytes: Bytes }): Size {
  const head = String.fromCharCode(...bytes.subarray(0, 16));
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    if (head.startsWith('\x89PNG')) return [view.getUint32(16), view.getUint32(20)];
    if (head.startsWith('\xff\xd8')) return ofJpeg(view);
    if (head.startsWith('WEBP', 8)) return ofWebp(view, head.slice(12));
    if (head.startsWith('BM')) return [view.getUint32(18, true), Math.abs(view.getInt32(22, true))];
    if (/\.tga$/i.test(name)) return [view.getUint16(12, true), view.getUint16(14, true)];
  } catch {
    // The header is cut short, which whatever decodes the picture reports.
  }
  return [0, 0];
}
