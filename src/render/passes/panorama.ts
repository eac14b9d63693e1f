import { Feature } from '../../engine/pack/features.ts';
import type { SceneryPass } from '../frame.ts';
import type { Program } from './pass.ts';

export const PANORAMA_PROGRAM: Program = {
  target: 'picture',
  geometry: 'generated',
  goesUnder: true,
  load: {
    webgpu: () => import('../../../shaders/render/panorama.wgsl?ibl&webgpu'),
    webgl2: () => import('../../../shaders/render/panorama.wgsl?ibl&webgl2'),
  },
};

/** Shows the environment wherever the picture is still clear, so that fog and the floor fade into it. */
export const panorama =
  (lightFeatures: number): SceneryPass =>
  (gpu) =>
    gpu.drawScreen(PANORAMA_PROGRAM, (lightFeatures & Feature.PBR) | Feature.BLENDED);
