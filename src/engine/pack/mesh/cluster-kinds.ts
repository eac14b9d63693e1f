import { ANY_TEXTURE, COLOR_TEXTURE, Feature, isBlended } from '../features.ts';
import type { Batch } from '../packed-model.ts';

/** Of the textures, the compute rasteriser samples only the colour. */
const HARDWARE_ONLY = (ANY_TEXTURE & ~COLOR_TEXTURE) | Feature.MASKED | Feature.MIXED_WINDING;

/** Whether the compute rasteriser can draw a batch. */
export function isClustered({ features }: Batch): boolean {
  return !(features & HARDWARE_ONLY) && !isBlended(features);
}

/** Whether drawing a batch's clusters needs a picture or morph targets, which only its own model binds. */
export function bindsItsModel({ features }: Batch): boolean {
  return Boolean(features & (COLOR_TEXTURE | Feature.MORPHED));
}

/** Clusters of one kind are drawn together: those with the same features or, if they have a picture, those of one batch. */
export function clusterKind({ features, index }: Batch): number {
  return features & COLOR_TEXTURE ? COLOR_TEXTURE + index : features;
}
