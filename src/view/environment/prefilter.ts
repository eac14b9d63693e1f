// Blurs the light of the surroundings for each roughness, as seen along the normal: the first factor of the split sum.
import type { Rgb } from '../color.ts';
import { type AddLight, addFromCube, type CubeMap, paintCube, texelDirections } from './cube-map.ts';
import type { Environment } from './environment.ts';
import { halved, toRgb9e5 } from './float-picture.ts';
import { facetDensity, sampleFacets } from './ggx.ts';

/** As in shaders/render/pbr/environment.wgsl. */
export const ROUGHEST_SIDE = 8;
/** A lobe with a larger alpha spans several texels of a small cube, and so can weigh every one of them, without noise. */
const WIDE_LOBE = 0.1;

/** A narrow lobe takes a few taps, each from the mipmap whose texels are as large as its share of the lobe. */
function narrowBlur(mipmaps: readonly CubeMap[], alpha: number): AddLight {
  const count = alpha < 0.04 ? 32 : 128;
  const texelAngle = (4 * Math.PI) / (6 * mipmaps[0][0].width ** 2);
  const taps = sampleFacets(count, alpha)
    .map(([x, y, z]) => {
      const level = Math.round(Math.log2(4 / (count * facetDensity(z * z, alpha) * texelAngle)) / 2);
      const cube = mipmaps[Math.min(Math.max(level, 0), mipmaps.length - 1)];
      return { right: 2 * z * x, up: 2 * z * y, out: 2 * z * z - 1, cube };
    })
    .filter(({ out }) => out > 0);
  const total = taps.reduce((sum, { out }) => sum + out, 0);
  return (sum, x, y, z) => {
    // No texel's middle lies on the Y axis.
    const level = Math.sqrt(x * x + z * z);
    const [rightX, rightZ] = [z / level, -x / level];
    for (const { right, up, out, cube } of taps) {
      const tapX = out * x + right * rightX + up * y * rightZ;
      const tapZ = out * z + right * rightZ - up * y * rightX;
      addFromCube(sum, cube, tapX, out * y + up * level, tapZ, out / total);
    }
  };
}

const texelsOf = (cube: CubeMap): Float32Array => Float32Array.from(cube.flatMap(({ rgb }) => [...rgb]));

function wideBlur(cube: CubeMap, alpha: number): AddLight {
  const directions = texelDirections(cube[0].width);
  const light = texelsOf(cube);
  return (sum, x, y, z) => {
    let [red, green, blue, total] = [0, 0, 0, 0];
    for (let at = 0, texel = 0; at < directions.length; at += 4, texel += 3) {
      const cosine = x * directions[at] + y * directions[at + 1] + z * directions[at + 2];
      if (cosine <= 0) continue;
      const weight = facetDensity((1 + cosine) / 2, alpha) * cosine * directions[at + 3];
      red += weight * light[texel];
      green += weight * light[texel + 1];
      blue += weight * light[texel + 2];
      total += weight;
    }
    sum.set([red / total, green / total, blue / total]);
  };
}

function meanOf(cube: CubeMap): Rgb {
  const directions = texelDirections(cube[0].width);
  const mean: [number, number, number] = [0, 0, 0];
  texelsOf(cube).forEach((value, at) => {
    mean[at % 3] += (value * directions[4 * Math.floor(at / 3) + 3]) / (4 * Math.PI);
  });
  return mean;
}

/** `side` is that of the sharpest level: a power of two, from 64 up. */
export function prefilter(side: number, addLight: AddLight): Environment {
  const mipmaps = [paintCube(side, addLight)];
  const last = Math.log2(side / ROUGHEST_SIDE);
  while (mipmaps.length <= last) mipmaps.push(mipmaps[mipmaps.length - 1].map(halved));
  const levels = mipmaps.map((cube, level) => {
    if (level === 0) return cube;
    // The shader reads a roughness r from the level `last · r · (2 - r)`.
    const alpha = (1 - Math.sqrt(1 - level / last)) ** 2;
    const blur =
      alpha < WIDE_LOBE ? narrowBlur(mipmaps, alpha) : wideBlur(mipmaps[Math.min(level, last - 1)], alpha);
    return paintCube(cube[0].width, blur);
  });
  return {
    radiance: { width: side, height: side, faces: 6, levels: levels.map(toRgb9e5) },
    mean: meanOf(mipmaps[last]),
  };
}
