import type { Rig } from '../../rig/rig.ts';
import { decodePictures } from '../pack/decode-pictures.ts';
import { luma } from './picture-test.ts';

/** Sides from 1 to 256. */
const LEVELS = 9;

function brightness(picture: ImageBitmap, side: number): Float32Array {
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
  context.imageSmoothingQuality = 'medium';
  context.drawImage(picture, 0, 0, side, side);
  const { data } = context.getImageData(0, 0, side, side);
  return Float32Array.from({ length: side * side }, (_, texel) => luma(data, 4 * texel) / 255);
}

function halve(larger: Float32Array): Float32Array {
  const side = Math.sqrt(larger.length);
  return Float32Array.from({ length: larger.length / 4 }, (_, texel) => {
    const at = 2 * (texel + Math.floor((2 * texel) / side) * (side / 2));
    return (larger[at] + larger[at + 1] + larger[at + side] + larger[at + side + 1]) / 4;
  });
}

/** For each picture of a packed model, its brightness from 0 to 1 in square mipmaps, from 1x1 up. */
export async function mipmapsOf(rig: Rig): Promise<Float32Array[][]> {
  return [...(await decodePictures(rig, [])).values()].map((picture) => {
    const mipmaps = [brightness(picture, 2 ** (LEVELS - 1))];
    picture.close();
    while (mipmaps.length < LEVELS) mipmaps.unshift(halve(mipmaps[0]));
    return mipmaps;
  });
}
