import { createDancer, createRobot } from '../figures/index.ts';
import type { Model } from '../index.ts';

export const BUILT_IN = { robot: createRobot, dancer: createDancer };

/** The dance, or else the first clip. */
export function openingClip({ clips }: Model): number {
  return Math.max(
    clips.findIndex(({ name }) => name === 'Dance'),
    0,
  );
}
