import { rgb, toLinear } from './shapes.ts';

/** The colour of the horizon, into which the fog fades too. */
export const HAZE = rgb(0xcfe5f2);
const [ZENITH, EARTH] = [rgb(0x4a94e6), rgb(0x8f9478)];
const [WIDTH, HEIGHT] = [128, 64];

/** A Radiance `.hdr` panorama of a clear sky, with warm light from the ground. */
export function createSky(): Blob {
  const rows = Array.from({ length: HEIGHT }, (_, row) => {
    const up = Math.cos((Math.PI * (row + 0.5)) / HEIGHT);
    const [far, share] =
      up > 0 ? [ZENITH, 1 - Math.exp(-5 * up)] : [EARTH, Math.min(Math.max(-3 * up - 0.9, 0), 1)];
    // A pixel is three 256ths and the power of two that they share, of which 128 stands for 1.
    const pixel = [...HAZE.map((haze, i) => 255 * toLinear(haze + share * (far[i] - haze))), 128];
    return Uint8Array.from({ length: 4 * WIDTH }, (_, byte) => pixel[byte % 4]);
  });
  return new Blob([`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`, ...rows]);
}
