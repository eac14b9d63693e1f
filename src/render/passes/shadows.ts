import { COLOR_TEXTURE, Feature } from '../../engine/pack/features.ts';
import type { Pass, Program } from './pass.ts';

/** As in shaders/render/scenery.wgsl. */
export const SHADOW_MAP_SIZE = 2048;

const program: Program = {
  target: 'shadow map',
  geometry: 'members',
  // About the reach of the map's filter.
  slopeBias: 1.5,
  load: {
    webgpu: () => import('../../../shaders/render/cast.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/cast.wgsl?webgl2'),
  },
};

export const IMPOSTOR_CASTER_PROGRAM: Program = {
  target: 'shadow map',
  geometry: 'impostors',
  load: {
    webgpu: () => import('../../../shaders/render/impostors/cast.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/impostors/cast.wgsl?webgl2'),
  },
};

const SHAPE = Feature.SKINNED | Feature.MORPHED | Feature.VARIED | Feature.FADED;
const CUTS = Feature.MASKED | Feature.BLENDED | Feature.PARTLY_OPAQUE | Feature.TRANSMISSIVE;

/** Those of a batch's features that its shadow depends on, so that most batches share a pipeline. */
function casterFeatures(features: number): number {
  return features & (features & CUTS ? SHAPE | CUTS | COLOR_TEXTURE : SHAPE);
}

/** Draws the shadow map. The light's view is culled and posed like a camera's, so members outside the picture cast into it. */
export const shadows: Pass = {
  program,
  isUsedBy: (scenery) => scenery.shadows,
  encode(gpu, { scenery, batchFeatures }) {
    if (!scenery.shadow) return;
    gpu.begin('shadow map', scenery.shadow);
    gpu.drawMembers('opaque', program, casterFeatures);
    gpu.drawMembers('blended', program, casterFeatures);
    gpu.drawImpostors(IMPOSTOR_CASTER_PROGRAM, batchFeatures & Feature.VARIED);
    gpu.end();
  },
};
