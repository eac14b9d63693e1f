import { createDancer, createRobot } from '../../src/figures/index.ts';
import { createVariedRig } from '../../src/figures/varied.ts';
import { readModel } from '../../src/formats/read-model.ts';
import { sizeOf } from '../../src/rig/bounds/box.ts';
import type { Clip } from '../../src/rig/clip.ts';
import type { Rig } from '../../src/rig/rig.ts';
import { FIGURE_HEIGHT, gridPlace, startingPhase } from '../layout.ts';
import { type Figure, mergeFigure } from './merge-figure.ts';
import { posedBox } from './pose-figure.ts';

/** The members that share one rig. */
export interface Troupe {
  readonly figure: Figure;
  readonly clip: Clip;
  readonly scale: number;
  /** xyz each. */
  readonly positions: Float32Array;
  /** Seconds each. */
  readonly timeOffsets: Float32Array;
}

const STILL: Clip = { name: 'Still', duration: 1, tracks: [] };

function liveliestClip({ clips }: Rig): Clip {
  const moving = clips.filter(({ duration }) => duration > 0);
  const named = (pattern: RegExp): Clip | undefined => moving.find(({ name }) => pattern.test(name));
  return named(/^dance/i) ?? named(/^walk/i) ?? moving[0] ?? STILL;
}

function createTroupe(rig: Rig, first: number, count: number, crowdSize: number): Troupe {
  const figure = mergeFigure(rig);
  const clip = liveliestClip(rig);
  const positions = new Float32Array(3 * count);
  for (let member = 0; member < count; member++)
    positions.set(gridPlace(first + member, crowdSize), 3 * member);
  return {
    figure,
    clip,
    // By its longest side: a fox 1.7 tall would stand inside its neighbours.
    scale: FIGURE_HEIGHT / Math.max(...sizeOf(posedBox(figure, [[]]))),
    positions,
    timeOffsets: Float32Array.from(
      { length: count },
      (_, member) => startingPhase(first + member) * clip.duration,
    ),
  };
}

/** `model` is a built-in name, or the URL of a file. */
export async function createTroupes(model: string, count: number): Promise<Troupe[]> {
  if (model === 'varied') {
    return Array.from({ length: count }, (_, seed) => createTroupe(createVariedRig(seed), seed, 1, count));
  }
  const builtIn = { robot: createRobot, dancer: createDancer }[model];
  const rig = builtIn?.() ?? (await readModel({ url: new URL(model, location.href).href })).rig;
  return [createTroupe(rig, 0, count, count)];
}
