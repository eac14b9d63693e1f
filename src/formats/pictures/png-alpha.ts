// PNG libraries decode every channel into one array. This reads only what gives the alpha, and holds two rows.
import type { Bytes } from '../model-file.ts';

const SIGNATURE_SIZE = 8;
const PALETTE = 3;
/** Set in the colour types that have an alpha channel. */
const ALPHA_CHANNEL = 4;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass of an interlaced picture, and its steps across and down. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const [NONE, SUB, UP, AVERAGE] = [0, 1, 2, 3];

export interface PngLayout {
  readonly width: number;
  readonly height: number;
  /** Bits a channel. */
  readonly depth: number;
  readonly colorType: number;
  readonly isInterlaced: boolean;
  readonly hasAlpha: boolean;
  /** The `tRNS` chunk: an alpha for each colour of the palette, or else the one colour that is clear. */
  readonly transparency?: Bytes;
  /** The `IDAT` chunks. */
  readonly data: Bytes[];
}

export function readPngLayout(bytes: Bytes): PngLayout {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const data: Bytes[] = [];
  let transparency: Bytes | undefined;
  for (let at = SIGNATURE_SIZE; at + 8 < bytes.length; at += 12 + view.getUint32(at)) {
    const type = String.fromCharCode(...bytes.subarray(at + 4, at + 8));
    const body = bytes.subarray(at + 8, at + 8 + view.getUint32(at));
    if (type === 'tRNS') transparency = body;
    else if (type === 'IDAT' && body.length > 0) data.push(body);
    else if (!/^[a-z]{4}$/i.test(type) || type === 'IEND') break;
  }
  const [depth, colorType, , , interlace] = bytes.subarray(24, 29);
  const hasAlpha = (colorType & ALPHA_CHANNEL) !== 0 || transparency !== undefined;
  const [width, height] = [view.getUint32(16), view.getUint32(20)];
  return { width, height, depth, colorType, isInterlaced: interlace === 1, hasAlpha, transparency, data };
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Restores one byte of every pixel, which depends on no other. A row starts with the number of its filter. */
function unfilter(row: Uint8Array, above: Uint8Array, byte: number, pixelSize: number): void {
  const [filter] = row;
  if (filter === NONE) return;
  for (let at = 1 + byte, left = 0, corner = 0; at < row.length; at += pixelSize) {
    const up = above[at];
    if (filter === SUB) row[at] += left;
    else if (filter === UP) row[at] += up;
    else row[at] += filter === AVERAGE ? (left + up) >> 1 : paeth(left, up, corner);
    left = row[at];
    corner = up;
  }
}

/** Undoes the filter of `row` as far as the alpha needs, and writes that into `alpha`. */
function decodeRow(layout: PngLayout, row: Uint8Array, above: Uint8Array, alpha: Uint8Array): void {
  const { depth, colorType, transparency = new Uint8Array(0) } = layout;
  const channels = CHANNELS[colorType];
  const pixelSize = Math.ceil((channels * depth) / 8);
  if (colorType & ALPHA_CHANNEL) {
    const byte = pixelSize - depth / 8;
    unfilter(row, above, byte, pixelSize);
    for (let x = 0; x < alpha.length; x++) alpha[x] = row[1 + x * pixelSize + byte];
    return;
  }
  for (let byte = 0; byte < pixelSize; byte++) unfilter(row, above, byte, pixelSize);
  const sample = (index: number): number => {
    const bit = index * depth;
    const at = 1 + (bit >> 3);
    return depth === 16 ? 256 * row[at] + row[at + 1] : (row[at] >> (8 - depth - (bit & 7))) % (1 << depth);
  };
  for (let x = 0; x < alpha.length; x++) {
    let isClear = colorType !== PALETTE;
    for (let i = 0; isClear && i < channels; i++)
      isClear = sample(x * channels + i) === 256 * transparency[2 * i] + transparency[2 * i + 1];
    alpha[x] = colorType === PALETTE ? (transparency[sample(x)] ?? 255) : isClear ? 0 : 255;
  }
}

/** Calls `visit` with each row's alpha, from 0 to 255, until it returns true. Interlaced rows come pass by pass. */
export async function readAlphaRows(layout: PngLayout, visit: (alpha: Uint8Array) => boolean): Promise<void> {
  const reader = new Blob(layout.data).stream().pipeThrough(new DecompressionStream('deflate')).getReader();
  let piece = new Uint8Array(0);
  const fill = async (row: Uint8Array): Promise<void> => {
    for (let at = 0; at < row.length; ) {
      if (piece.length === 0) {
        const { value } = await reader.read();
        if (!value) throw new Error('The picture is cut short.');
        piece = value;
      }
      const taken = piece.subarray(0, row.length - at);
      row.set(taken, at);
      at += taken.length;
      piece = piece.subarray(taken.length);
    }
  };
  try {
    for (const [left, top, across, down] of layout.isInterlaced ? ADAM7 : [[0, 0, 1, 1]]) {
      const alpha = new Uint8Array(Math.max(Math.ceil((layout.width - left) / across), 0));
      const size = 1 + Math.ceil((alpha.length * CHANNELS[layout.colorType] * layout.depth) / 8);
      let [row, above] = [new Uint8Array(size), new Uint8Array(size)];
      for (let y = top; y < layout.height && alpha.length > 0; y += down) {
        await fill(row);
        decodeRow(layout, row, above, alpha);
        if (visit(alpha)) return;
        [row, above] = [above, row];
      }
    }
  } finally {
    // Browsers draw a picture that has stray bytes after its last row, though they fail the stream.
    reader.cancel().catch(() => {});
  }
}
