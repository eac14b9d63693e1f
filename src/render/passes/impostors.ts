import { Feature, isBlended } from '../../engine/pack/features.ts';
import type { Pass } from '../frame.ts';
import { underLights } from '../lights.ts';
import type { Program } from './pass.ts';

export const IMPOSTOR_PROGRAM: Program = {
  target: 'picture',
  geometry: 'impostors',
  load: {
    webgpu: () => import('../../../shaders/render/impostors/draw.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/impostors/draw.wgsl?webgl2'),
  },
};

/** One draw has the impostors of all crowds, so it has a highlight if any of their batches has. */
export const impostorFeatures = (batchFeatures: number, lightFeatures: number): number =>
  Feature.BLENDED |
  Feature.FILTERED |
  underLights(batchFeatures & (Feature.SHINY | Feature.VARIED), lightFeatures);

/** Impostors are blended, and write no depth. So if blended meshes follow, their solid texels are first given one. */
export const impostors: Pass = (gpu, { batchFeatures, lightFeatures }) => {
  if (isBlended(batchFeatures)) gpu.drawImpostors(IMPOSTOR_PROGRAM, batchFeatures & Feature.VARIED);
  gpu.drawImpostors(IMPOSTOR_PROGRAM, impostorFeatures(batchFeatures, lightFeatures));
};
