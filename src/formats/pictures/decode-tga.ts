import { checkSize, type Pixels, toPixels, unreadable } from './pixels.ts';

const HEADER_SIZE = 18;
const MAPPED = 1;
const TRUE_COLOR = 2;
const GREY = 3;
/** Added to the image type. */
const RUN_LENGTH = 8;
const LONGEST_RUN = 128;
const RIGHT_FIRST = 0x10;
const TOP_FIRST = 0x20;

/** A packet is a count, then one pixel to repeat or that many to copy. */
function expandRuns(packed: Uint8Array, size: number, pixelSize: number): Uint8Array {
  if (size > packed.length * LONGEST_RUN) throw unreadable('is cut short');
  const stored = new Uint8Array(size);
  for (let from = 0, to = 0; to < size; ) {
    const header = packed[from++];
    const length = ((header % LONGEST_RUN) + 1) * pixelSize;
    const given = header < LONGEST_RUN ? length : pixelSize;
    if (from + given > packed.length || header === undefined) throw unreadable('is cut short');
    for (let i = 0; i < length && to < size; i++) stored[to++] = packed[from + (i % given)];
    from += given;
  }
  return stored;
}

/** Reads Targa files in true colour, grey or with a palette, plain or run-length encoded. */
export function decodeTga(bytes: Uint8Array): Pixels {
  if (bytes.length < HEADER_SIZE) throw unreadable('is cut short');
  const u16 = (at: number): number => bytes[at] + 256 * bytes[at + 1];
  const [idSize, hasMap, type] = bytes;
  const [width, height, depth, descriptor] = [u16(12), u16(14), bytes[16], bytes[17]];
  const kind = type & ~RUN_LENGTH;
  const colorDepth = kind === MAPPED ? bytes[7] : depth;
  const isColor =
    (kind === TRUE_COLOR || (kind === MAPPED && depth === 8 && u16(3) === 0)) &&
    [24, 32].includes(colorDepth);
  if (!(isColor || (kind === GREY && depth === 8)) || descriptor & RIGHT_FIRST) {
    throw unreadable('is a kind of TGA that is not supported');
  }
  checkSize(width, height);

  const map = bytes.subarray(HEADER_SIZE + idSize);
  const packed = map.subarray(hasMap ? u16(5) * Math.ceil(bytes[7] / 8) : 0);
  const rowSize = (width * depth) / 8;
  return toPixels(type & RUN_LENGTH ? expandRuns(packed, rowSize * height, depth / 8) : packed, {
    width,
    height,
    rowSize,
    isTopFirst: (descriptor & TOP_FIRST) !== 0,
    depth,
    hasAlpha: colorDepth === 32,
    ...(kind === MAPPED && { palette: { bytes: map, entrySize: colorDepth / 8 } }),
  });
}
