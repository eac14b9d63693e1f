import { Feature } from './features.ts';
import type { Batch } from './packed-model.ts';

const HARDWARE_ONLY =
  Feature.MORPHED | Feature.EMISSIVE_TEXTURED | Feature.MASKED | Feature.BLENDED | Feature.MIXED_WINDING;

/** Whether the compute rasteriser can draw a batch. */
export function isClustered({ features }: Batch): boolean {
  return !(features & HARDWARE_ONLY);
}

/** Clusters of one kind are drawn together: their features and, if they have a picture, their batch. */
export function clusterKind({ features, color, index }: Batch): number {
  return features + (color ? 2 ** 16 * (index + 1) : 0);
}
