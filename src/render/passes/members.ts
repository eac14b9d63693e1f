import type { Phase } from '../../engine/chunks.ts';
import { Feature } from '../../engine/pack/features.ts';
import type { Pass } from '../frame.ts';
import { underLights } from '../lights.ts';
import { MESH_PROGRAM } from './pass.ts';

/** Draws the members' opaque parts, or their blended ones, lit. */
export const members =
  (phase: Phase): Pass =>
  (gpu, { lightFeatures }) =>
    gpu.drawMembers(phase, MESH_PROGRAM, (features, { shadows }) =>
      underLights(features, shadows.receiveShadow ? lightFeatures : lightFeatures & ~Feature.SHADOWED),
    );
