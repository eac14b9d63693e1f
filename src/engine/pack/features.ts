import { SLOT_NAMES, type TextureSlot } from '../../rig/material.ts';

/** What a pipeline is specialised for. The bits are those of shaders/engine/features.wgsl. */
export const Feature = {
  SKINNED: 1,
  MORPHED: 2,
  FLAT: 4,
  SHINY: 8,
  UNLIT: 16,
  MASKED: 32,
  BLENDED: 64,
  TWO_SIDED: 128,
  MIXED_WINDING: 256,
  TWO_LIGHTS: 512,
  MANY_LIGHTS: 1024,
  POINT_LIGHTS: 2048,
  SHADOWED: 4096,
  FOG: 8192,
  GRID: 16384,
  PARTLY_OPAQUE: 32768,
  TRANSMISSIVE: 65536,
  TINTING: 131072,
  FILTERED: 262144,
  VARIED: 524288,
  FADED: 1048576,
  ENVIRONMENT: 2097152,
  PBR: 4194304,
  FIRST_TEXTURE: 8388608,
} as const;

/** The bit that says that a batch has a texture in this slot. */
export const textureFeature = (slot: TextureSlot): number =>
  Feature.FIRST_TEXTURE << SLOT_NAMES.indexOf(slot);

export const COLOR_TEXTURE = textureFeature('texture');
/** The bits of all the slots. */
export const ANY_TEXTURE = Feature.FIRST_TEXTURE * (2 ** SLOT_NAMES.length - 1);

/** Whether a draw shows what lies behind it, and so comes after the opaque ones. */
export function isBlended(features: number): boolean {
  return (features & (Feature.BLENDED | Feature.TRANSMISSIVE | Feature.FADED)) !== 0;
}

/** The features of each draw that a batch takes, in order. With `fades`, some members may be less than opaque. */
export function drawsOf(features: number, fades = false): number[] {
  if (fades)
    return drawsOf(features).flatMap((draw) => (isBlended(draw) ? draw : [draw, draw | Feature.FADED]));
  if (features & Feature.TRANSMISSIVE) return [features | Feature.TINTING, features];
  return features & Feature.PARTLY_OPAQUE ? [features & ~Feature.BLENDED, features] : [features];
}

/** The features that draw a batch when some of its triangles may be mirrored and others not. */
export function withMixedWinding(features: number): number {
  return features & Feature.TWO_SIDED ? features : features | Feature.MIXED_WINDING;
}

/** Whether the rasteriser may drop back faces. */
export function cullsBackFaces(features: number): boolean {
  return !(features & (Feature.TWO_SIDED | Feature.MIXED_WINDING));
}
