import type { SceneryPass } from '../frame.ts';
import type { Program } from './pass.ts';

export const FLOOR_PROGRAM: Program = {
  target: 'picture',
  geometry: 'generated',
  load: {
    webgpu: () => import('../../../shaders/render/floor.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/floor.wgsl?webgl2'),
  },
};

export const floor =
  (features: number): SceneryPass =>
  (gpu) =>
    gpu.drawScreen(FLOOR_PROGRAM, features);
