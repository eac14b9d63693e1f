import type { Phase } from '../../engine/chunks.ts';
import { isBlended } from '../../engine/pack/features.ts';
import type { Pass, Program } from './pass.ts';

const program: Program = {
  target: 'picture',
  geometry: 'generated',
  load: {
    webgpu: () => import('../../../shaders/render/floor.wgsl?webgpu'),
    webgl2: () => import('../../../shaders/render/floor.wgsl?webgl2'),
  },
};

/** Draws the floor, if it belongs to this phase. */
export const floor = (phase: Phase): Pass => ({
  program,
  isUsedBy: (scenery) => Boolean(scenery.floor),
  encode(gpu, { scenery: { floor: features } }) {
    if (features !== undefined && isBlended(features) === (phase === 'blended'))
      gpu.drawScreen(program, features);
  },
});
