import { Feature, isBlended } from './features.ts';
import type { Batch } from './packed-model.ts';

const HARDWARE_ONLY = Feature.EMISSIVE_TEXTURED | Feature.MASKED | Feature.MIXED_WINDING;

/** Whether the compute rasteriser can draw a batch. */
export function isClustered({ features }: Batch): boolean {
  return !(features & HARDWARE_ONLY) && !isBlended(features);
}

/** Whether drawing a batch's clusters needs a picture or morph targets, which only its own model binds. */
export function bindsItsModel({ features }: Batch): boolean {
  return Boolean(features & (Feature.TEXTURED | Feature.MORPHED));
}

/** Clusters of one kind are drawn together: their features and, if they have a picture, their batch. */
export function clusterKind({ features, color, index }: Batch): number {
  return features + (color ? 2 ** 16 * (index + 1) : 0);
}
