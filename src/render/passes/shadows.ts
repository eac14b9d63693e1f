import type { FrameData } from '../../engine/frame-data.ts';
import { COLOR_TEXTURE, Feature } from '../../engine/pack/features.ts';
import type { SceneryPass } from '../frame.ts';
import { IMPOSTOR_CASTER_PROGRAM } from '../impostors/caster-program.ts';
import type { Program } from './pass.ts';

export const CASTER_PROGRAM: Program = {
  target: 'shadow map',
  geometry: 'members',
  // About the reach of the map's filter.
  slopeBias: 1.5,
  load: {
    webgpu: () => import('../../../shaders/render/cast.wgsl?full&webgpu'),
    webgl2: () => import('../../../shaders/render/cast.wgsl?full&webgl2'),
  },
};

const SHAPE = Feature.SKINNED | Feature.MORPHED | Feature.VARIED | Feature.FADED;
const CUTS = Feature.MASKED | Feature.BLENDED | Feature.PARTLY_OPAQUE | Feature.TRANSMISSIVE;

/** Those of a batch's features that its shadow depends on, so that most batches share a pipeline. */
function casterFeatures(features: number): number {
  return features & (features & CUTS ? SHAPE | CUTS | COLOR_TEXTURE : SHAPE);
}

/** Draws the shadow map. Each of the light's views is culled and posed like a camera's, so members outside the picture cast into it. */
export const shadows =
  (cascades: readonly FrameData[], batchFeatures: number): SceneryPass =>
  (gpu) => {
    for (const [cascade, view] of cascades.entries()) {
      gpu.begin(view, cascade);
      gpu.drawMembers('opaque', CASTER_PROGRAM, casterFeatures);
      gpu.drawMembers('blended', CASTER_PROGRAM, casterFeatures);
      gpu.drawImpostors(IMPOSTOR_CASTER_PROGRAM, batchFeatures & Feature.VARIED);
      gpu.end();
    }
  };
