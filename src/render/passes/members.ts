import type { Phase } from '../../engine/chunks.ts';
import { underLights } from '../lights.ts';
import { MESH_PROGRAM, type Pass } from './pass.ts';

/** Draws the members' opaque parts, or their blended ones, lit. */
export const members = (phase: Phase): Pass => ({
  encode: (gpu, { lightFeatures }) =>
    gpu.drawMembers(phase, MESH_PROGRAM, (features) => underLights(features, lightFeatures)),
});
