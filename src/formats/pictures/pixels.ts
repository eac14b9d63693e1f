import { RigstageError } from '../../rig/error.ts';
import type { Bytes } from '../model-file.ts';

/** The longest side that most GPUs take. */
const LONGEST_SIDE = 8192;

/** rgba, top row first. */
export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly data: Bytes;
}

/** How BMP and TGA files hold pixels: blue first, or as indices into a palette of such. */
export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly rowSize: number;
  readonly isTopFirst: boolean;
  /** Bits a pixel: 24 or 32; or up to 8, for grey or with a palette. */
  readonly depth: number;
  readonly hasAlpha: boolean;
  readonly palette?: { readonly bytes: Uint8Array; readonly entrySize: number };
}

export function unreadable(fault: string): RigstageError {
  return new RigstageError('unsupported', fault);
}

export function checkSize(width: number, height: number): void {
  if (Math.min(width, height) > 0 && Math.max(width, height) <= LONGEST_SIDE) return;
  throw unreadable(`is ${width} by ${height} pixels, and a side may be 1 to ${LONGEST_SIDE}`);
}

export function toPixels(stored: Uint8Array, layout: Layout): Pixels {
  const { width, height, rowSize, isTopFirst, depth, hasAlpha, palette } = layout;
  if (stored.length < (height - 1) * rowSize + (width * depth) / 8) throw unreadable('is cut short');
  const source = palette?.bytes ?? stored;
  const channelStep = depth === 8 && !palette ? 0 : 1;
  const data = new Uint8Array(4 * width * height);
  let anyAlpha = 0;
  for (let y = 0, to = 0; y < height; y++) {
    const row = rowSize * (isTopFirst ? y : height - 1 - y);
    for (let bit = 0; bit < width * depth; bit += depth, to += 4) {
      let from = row + (bit >> 3);
      if (palette)
        from = palette.entrySize * ((stored[from] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1));
      data[to] = source[from + 2 * channelStep];
      data[to + 1] = source[from + channelStep];
      data[to + 2] = source[from];
      data[to + 3] = hasAlpha ? source[from + 3] : 0;
      anyAlpha |= data[to + 3];
    }
  }
  // Many programs leave the fourth byte 0 when they mean no alpha at all.
  for (let at = 3; anyAlpha === 0 && at < data.length; at += 4) data[at] = 255;
  return { width, height, data };
}
