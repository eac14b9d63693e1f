import type { Program } from '../passes/pass.ts';

export const IMPOSTOR_CASTER_PROGRAM: Program = {
  target: 'shadow map',
  geometry: 'impostors',
  load: {
    webgpu: () => import('../../../shaders/render/impostors/cast.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/impostors/cast.wgsl?webgl2'),
  },
};
