import { inSlices } from '../../../rig/threads/time-slice.ts';

/** In steps of 1/255. Rounding and the order of sums change a channel by less than this. */
export const TOLERANCE = 8;
const MARK = [255, 180, 84];

export interface Difference {
  /** The share of pixels in which some channel differs by more than the tolerance, from 0 to 1. */
  readonly share: number;
  /** The largest difference in any channel, of 255. */
  readonly largest: number;
  /** RGBA: those pixels marked, over a dim grey copy of the first picture. */
  readonly pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Compares two RGBA pictures of one size. */
export async function differenceOf(first: ArrayLike<number>, second: ArrayLike<number>): Promise<Difference> {
  const pixels = new Uint8ClampedArray(first.length);
  let differing = 0;
  let largest = 0;
  await inSlices(first.length / 4, (from, to) => {
    for (let at = 4 * from; at < 4 * to; at += 4) {
      let gap = 0;
      for (let channel = at; channel < at + 4; channel++)
        gap = Math.max(gap, Math.abs(first[channel] - second[channel]));
      largest = Math.max(largest, gap);
      if (gap > TOLERANCE) {
        differing++;
        pixels.set(MARK, at);
      } else pixels[at] = pixels[at + 1] = pixels[at + 2] = (first[at] + first[at + 1] + first[at + 2]) / 10;
      pixels[at + 3] = 255;
    }
  });
  return { share: differing / (first.length / 4 || 1), largest, pixels };
}
