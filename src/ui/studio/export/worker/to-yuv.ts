import type { Pixels } from './pixels.ts';

/** What `toYuv` writes. */
export const COLOR_SPACE: VideoColorSpaceInit = {
  primaries: 'bt709',
  transfer: 'iec61966-2-1',
  matrix: 'bt709',
  fullRange: false,
};

/** BT.709's shares of luma. */
const [RED, GREEN, BLUE] = [0.2126, 0.7152, 0.0722];
const LUMA = 219 / 255;
/** Each also takes the mean of four pixels. */
const [TO_U, TO_V] = [BLUE, RED].map((share) => 112 / 255 / (1 - share) / 4);

/**
 * Opaque sRGB of an even size as I420. Left to themselves, browsers convert by BT.601 or BT.709 as they please,
 * and a player that guesses the other one shifts the reds and greens.
 */
export function toYuv({ data, width, height }: Pixels, planes: Uint8Array): Uint8Array {
  let u = width * height;
  let v = u + u / 4;
  for (let y = 0; y < height; y += 2) {
    for (let x = 0; x < width; x += 2) {
      let blueness = 0;
      let redness = 0;
      for (let corner = 0; corner < 4; corner++) {
        const pixel = (y + (corner >> 1)) * width + x + (corner & 1);
        const red = data[4 * pixel];
        const blue = data[4 * pixel + 2];
        const luma = RED * red + GREEN * data[4 * pixel + 1] + BLUE * blue;
        planes[pixel] = 16.5 + LUMA * luma;
        blueness += blue - luma;
        redness += red - luma;
      }
      planes[u++] = 128.5 + TO_U * blueness;
      planes[v++] = 128.5 + TO_V * redness;
    }
  }
  return planes;
}
