import type { Size } from './capture/export-scene.ts';

/** Each multiplies the bitrate. */
export const QUALITIES = [
  ['Smaller file', 0.4],
  ['High', 1],
  ['Best', 2.5],
] as const;

/** The file is held in memory until it is complete, so a long video gets fewer bits a second rather than fail. */
const MAX_BITS = 8e9;

/** Bits a second. At quality 1 and 30 frames a second: 4.9 million for HD, 8.6 for Full HD and 23 for 4K. */
export function bitrateOf({ width, height }: Size, rate: number, seconds: number, quality: number): number {
  // Fewer frames differ more from each other, and save little.
  const pixels = width * height * Math.max(rate, 30);
  return Math.ceil(Math.min(30 * quality * pixels ** 0.7, MAX_BITS / seconds));
}
