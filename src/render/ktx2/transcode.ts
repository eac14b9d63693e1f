/// <reference path="./basis.d.ts" />

import { createTranscoder, type Transcoder, wasm } from 'virtual:basis-transcoder';
import { RigstageError } from '../../rig/error.ts';
import { ktx2Error, readKtx2Header } from '../../rig/ktx2-header.ts';
import type { Picture } from '../../rig/material.ts';
import { nextTask } from '../../rig/threads/time-slice.ts';
import { chooseFormat, type TextureFormat } from './formats.ts';

export interface Level {
  readonly width: number;
  readonly height: number;
  readonly bytes: Uint8Array<ArrayBuffer>;
}

export interface Transcoded {
  readonly format: TextureFormat;
  /** Largest first. */
  readonly levels: readonly Level[];
}

/** What a GPU takes. */
export interface TextureSupport {
  readonly maxSize: number;
  has(format: TextureFormat): boolean;
}

/** So many take a few milliseconds. */
const PIXELS_A_TASK = 256 ** 2;

/** Its memory only grows, and a damaged file can spoil it. So each model gets a new one. */
export async function startTranscoder(): Promise<Transcoder> {
  const text = atob(wasm);
  const wasmBinary = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  // Whatever it would print, it also tells by its result.
  const transcoder = await createTranscoder({ wasmBinary, print() {}, printErr() {} });
  transcoder.initializeBasis();
  return transcoder;
}

/** Leaves out the mipmaps that are too large for the GPU. It lets frames go on between one mipmap and the next. */
export async function transcode(
  transcoder: Transcoder,
  picture: Picture,
  { maxSize, has }: TextureSupport,
): Promise<Transcoded> {
  const header = readKtx2Header(picture);
  const sizes = Array.from({ length: header.levelCount }, (_, level) => ({
    level,
    width: Math.max(header.width >> level, 1),
    height: Math.max(header.height >> level, 1),
  })).filter(({ width, height }) => Math.max(width, height) <= maxSize);
  if (sizes.length === 0)
    throw ktx2Error(picture, 'unsupported', `has no mipmap within this device's ${maxSize} pixels a side`);
  const damaged = (): RigstageError => ktx2Error(picture, 'invalid-file', 'is damaged');
  try {
    const file = new transcoder.KTX2File(picture.bytes);
    if (!file.isValid() || !file.startTranscoding()) throw damaged();
    const format = chooseFormat({ ...sizes[0], isEtc1s: file.isETC1S(), hasAlpha: file.getHasAlpha() }, has);
    const { blockSide, blockBytes } = format;
    const levels: Level[] = [];
    for (const { level, width, height } of sizes) {
      const bytes = new Uint8Array(blockBytes * Math.ceil(width / blockSide) * Math.ceil(height / blockSide));
      if (!file.transcodeImage(bytes, level, 0, 0, format.basis, 0, -1, -1)) throw damaged();
      levels.push({ width, height, bytes });
      if (width * height >= PIXELS_A_TASK) await nextTask();
    }
    file.close();
    file.delete();
    return { format, levels };
  } catch (error) {
    throw error instanceof RigstageError ? error : damaged();
  }
}
