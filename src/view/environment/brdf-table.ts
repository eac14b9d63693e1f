import type { HdrTexture } from './environment.ts';
import { createFloatPicture, toRgb9e5 } from './float-picture.ts';
import { sampleFacets } from './ggx.ts';

const SIDE = 32;
const FACETS = 256;

/** `brdfTable` of shaders/render/pbr/material.wgsl: the second factor of the split sum (Karis, 2013). */
export function createBrdfTable(): HdrTexture {
  const table = createFloatPicture(SIDE, SIDE);
  for (let row = 0, at = 0; row < SIDE; row++) {
    const alpha = ((row + 0.5) / SIDE) ** 2;
    const facets = sampleFacets(FACETS, alpha);
    const slant = (cosine: number): number => Math.sqrt(alpha ** 2 + (1 - alpha ** 2) * cosine ** 2);
    for (let column = 0; column < SIDE; column++, at += 3) {
      const seen = (column + 0.5) / SIDE;
      const aside = Math.sqrt(1 - seen ** 2);
      for (const facet of facets) {
        const onFacet = aside * facet[0] + seen * facet[2];
        const lit = 2 * onFacet * facet[2] - seen;
        if (lit <= 0) continue;
        const share = (2 * lit * onFacet) / (facet[2] * (lit * slant(seen) + seen * slant(lit)) * FACETS);
        const grazing = (1 - onFacet) ** 5;
        table.rgb[at] += share * (1 - grazing);
        table.rgb[at + 1] += share * grazing;
      }
    }
  }
  return { width: SIDE, height: SIDE, faces: 1, levels: [toRgb9e5([table])] };
}
