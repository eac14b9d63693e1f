import { COLOR_TEXTURE, Feature } from '../../engine/pack/features.ts';

/** How far casters are pushed from the light, in texels' worth of their slope: about the reach of the map's filter. */
export const SLOPE_BIAS = 1.5;

const SHAPE = Feature.SKINNED | Feature.MORPHED;
const CUTS = Feature.MASKED | Feature.BLENDED | Feature.PARTLY_OPAQUE | Feature.TRANSMISSIVE;

/** Those of a batch's features that its shadow depends on, so that most batches share a pipeline. */
export function casterFeatures(features: number): number {
  return features & (features & CUTS ? SHAPE | CUTS | COLOR_TEXTURE : SHAPE);
}
