// The header of a KTX2 file, checked against the file's length before any of it is unpacked.
import { type ErrorCode, RigstageError } from './error.ts';
import type { Picture } from './material.ts';

export interface Ktx2Header {
  readonly width: number;
  readonly height: number;
  /** At least one. */
  readonly levelCount: number;
}

const SIGNATURE = '\xabKTX 20\xbb\r\n\x1a\n';
const HEADER_BYTES = 80;
const LEVEL_BYTES = 24;
const MOST_SIDE = 16_384;
/** Of a block of 4 by 4 pixels in UASTC, which is the larger of the two kinds. */
const BLOCK_BYTES = 16;
/** In the data format descriptor: ETC1S and UASTC. */
const COLOR_MODELS = [163, 166];

const REMEDY = 'Encode it again as ETC1S or UASTC, or use a PNG, JPEG or WebP file.';

export const ktx2Error = ({ name }: Picture, code: ErrorCode, cause: string): RigstageError =>
  new RigstageError(code, `The KTX2 picture "${name}" ${cause}. ${REMEDY}`);

/** It refuses all but what KHR_texture_basisu allows: one flat picture in Basis Universal, with or without mipmaps. */
export function readKtx2Header(picture: Picture): Ktx2Header {
  const { bytes } = picture;
  const refuse = (code: ErrorCode, cause: string): never => {
    throw ktx2Error(picture, code, cause);
  };
  if (bytes.length < HEADER_BYTES) refuse('invalid-file', 'is cut short');
  if (String.fromCharCode(...bytes.subarray(0, SIGNATURE.length)) !== SIGNATURE)
    refuse('invalid-file', 'has a damaged signature');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => view.getUint32(at, true);
  const long = (at: number): number => word(at) + 2 ** 32 * word(at + 4);
  const checkRange = (start: number, length: number): void => {
    if (start + length > bytes.length) refuse('invalid-file', 'is cut short');
  };

  const [format, , width, height, depth, layers, faces, levels] = [12, 16, 20, 24, 28, 32, 36, 40].map(word);
  const levelCount = Math.max(levels, 1);
  if (width === 0 || height === 0) refuse('invalid-file', 'has no pixels');
  if (Math.max(width, height) > MOST_SIDE)
    refuse('unsupported', `has ${width} by ${height} pixels, and the limit is ${MOST_SIDE} a side`);
  if (depth > 0 || layers > 1 || faces !== 1) refuse('unsupported', 'is a cube, an array or a volume');
  if (2 ** (levelCount - 1) > Math.max(width, height))
    refuse('invalid-file', 'has more mipmaps than its size allows');

  checkRange(HEADER_BYTES, LEVEL_BYTES * levelCount);
  checkRange(word(48), Math.max(word(52), 16));
  checkRange(word(56), word(60));
  checkRange(long(64), long(72));
  if (format !== 0 || !COLOR_MODELS.includes(bytes[word(48) + 12]))
    refuse('unsupported', 'is neither ETC1S nor UASTC');
  for (let level = 0; level < levelCount; level++) {
    const at = HEADER_BYTES + LEVEL_BYTES * level;
    const blocks = Math.ceil(width / 2 ** level / 4) * Math.ceil(height / 2 ** level / 4);
    checkRange(long(at), long(at + 8));
    if (long(at + 16) > BLOCK_BYTES * blocks)
      refuse('invalid-file', 'states more data than its pixels can hold');
  }
  return { width, height, levelCount };
}
