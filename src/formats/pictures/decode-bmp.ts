import { checkSize, type Pixels, toPixels, unreadable } from './pixels.ts';

const FILE_HEADER_SIZE = 14;
const INFO_HEADER_SIZE = 40;
const PLAIN = 0;
const BIT_FIELDS = 3;
const USUAL_RED_MASK = 0xff0000;

/** Reads uncompressed Windows bitmaps of 1, 4, 8, 24 or 32 bits a pixel. */
export function decodeBmp(bytes: Uint8Array): Pixels {
  const masks = FILE_HEADER_SIZE + INFO_HEADER_SIZE;
  if (bytes.length < masks + 4) throw unreadable('is cut short');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const headerSize = view.getUint32(14, true);
  const width = view.getInt32(18, true);
  const signedHeight = view.getInt32(22, true);
  const depth = view.getUint16(28, true);
  const compression = view.getUint32(30, true);
  const isPlain =
    compression === PLAIN || (compression === BIT_FIELDS && view.getUint32(masks, true) === USUAL_RED_MASK);
  if (headerSize < INFO_HEADER_SIZE || !isPlain || ![1, 4, 8, 24, 32].includes(depth)) {
    throw unreadable('is a kind of BMP that is not supported');
  }
  const height = Math.abs(signedHeight);
  checkSize(width, height);
  return toPixels(bytes.subarray(view.getUint32(10, true)), {
    width,
    height,
    rowSize: 4 * Math.ceil((width * depth) / 32),
    isTopFirst: signedHeight < 0,
    depth,
    hasAlpha: depth === 32,
    ...(depth <= 8 && { palette: { bytes: bytes.subarray(FILE_HEADER_SIZE + headerSize), entrySize: 4 } }),
  });
}
