import { zlibSync } from 'fflate';
import type { Bytes } from '../model-file.ts';
import { crc32 } from '../zip/crc32.ts';
import { decodeBmp } from './decode-bmp.ts';
import { decodeTga } from './decode-tga.ts';
import type { Pixels } from './pixels.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10];
/** 8 bits a channel, rgba, and the only compression, filtering and order that there are by default. */
const RGBA_FORMAT = [8, 6, 0, 0, 0];
/** A chunk's length, type and checksum. */
const CHUNK_OVERHEAD = 12;

const bigEndian = (value: number): number[] => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);

function encodePng({ width, height, data }: Pixels): Bytes {
  // Each row starts with its filter: 0, for none.
  const rowSize = 4 * width;
  const rows = new Uint8Array((rowSize + 1) * height);
  for (let y = 0; y < height; y++)
    rows.set(data.subarray(y * rowSize, (y + 1) * rowSize), y * (rowSize + 1) + 1);
  const chunks = Object.entries({
    IHDR: [...bigEndian(width), ...bigEndian(height), ...RGBA_FORMAT],
    IDAT: zlibSync(rows, { level: 1 }),
    IEND: [],
  });

  const png = new Uint8Array(
    chunks.reduce((sum, [, body]) => sum + CHUNK_OVERHEAD + body.length, SIGNATURE.length),
  );
  png.set(SIGNATURE);
  let at = SIGNATURE.length;
  for (const [type, body] of chunks) {
    png.set([...bigEndian(body.length), ...new TextEncoder().encode(type)], at);
    png.set(body, at + 8);
    const end = at + 8 + body.length;
    png.set(bigEndian(crc32(png.subarray(at + 4, end))), end);
    at = end + 4;
  }
  return png;
}

/** Its error messages are meant to follow the file's name: "is cut short". */
export function convertToPng(bytes: Bytes, format: 'bmp' | 'tga'): Bytes {
  return encodePng(format === 'bmp' ? decodeBmp(bytes) : decodeTga(bytes));
}
