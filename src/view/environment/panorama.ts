import type { Environment, EnvironmentOptions } from './environment.ts';
import { addBilinear, type FloatPicture, halved, toRgb9e5 } from './float-picture.ts';
import { prefilter } from './prefilter.ts';

/** Of the cube that a mirror reflects. */
const CUBE_SIDE = 256;

/** The most pixels across a panorama that are of use: to the background, or else to the cube's four sides. */
export const usefulWidth = ({ background }: EnvironmentOptions): number =>
  background ? 4096 : 4 * CUBE_SIDE;

/**
 * The light of an equirectangular picture. As in three.js, its top is +Y, its middle is +X, and +Z is three quarters of
 * the way across. shaders/render/panorama.wgsl shows it the same way.
 */
export function fromPanorama(panorama: FloatPicture, { background }: EnvironmentOptions): Environment {
  let source = panorama;
  while (source.width > 6 * CUBE_SIDE) source = halved(source);
  const environment = prefilter(CUBE_SIDE, (sum, x, y, z) => {
    const across = source.width * (0.5 + Math.atan2(z, x) / (2 * Math.PI));
    addBilinear(sum, source, across, (source.height * Math.acos(y)) / Math.PI, 1, true);
  });
  if (!background) return environment;
  const { width, height } = panorama;
  return { ...environment, panorama: { width, height, faces: 1, levels: [toRgb9e5([panorama])] } };
}
