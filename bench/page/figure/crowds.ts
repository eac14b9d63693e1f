import { createDancer, createRobot } from '../../../src/figures/index.ts';
import { createVariedRig } from '../../../src/figures/varied.ts';
import { addClips, readModel } from '../../../src/formats/index.ts';
import { sizeOf } from '../../../src/rig/bounds/box.ts';
import type { Clip } from '../../../src/rig/clip.ts';
import type { Rig } from '../../../src/rig/rig.ts';
import { FIGURE_HEIGHT, gridPlace, startingPhase } from '../../layout.ts';
import { type Figure, mergeFigure } from './merge-figure.ts';
import { posedBox } from './pose-figure.ts';

/** The members that share one rig. */
export interface CrowdData {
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

function createCrowd(rig: Rig, first: number, count: number, crowdSize: number): CrowdData {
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

/** The model of the first file. Given a second, its only clip is that file's walk, retargeted. */
async function readRig(urls: readonly string[]): Promise<Rig> {
  const [rig, donor] = await Promise.all(urls.map(async (url) => (await readModel({ url })).rig));
  if (!donor) return rig;
  const clips = donor.clips.filter(({ name }) => /^walk(_loop)?$/i.test(name));
  return addClips({ ...rig, clips: [] }, { ...donor, clips }).rig;
}

/** `model` is a built-in name, unless there are `urls`. */
export async function createCrowds(
  model: string,
  urls: readonly string[],
  count: number,
): Promise<CrowdData[]> {
  if (model === 'varied') {
    return Array.from({ length: count }, (_, seed) => createCrowd(createVariedRig(seed), seed, 1, count));
  }
  const builtIn = { robot: createRobot, dancer: createDancer }[model];
  return [createCrowd(builtIn?.() ?? (await readRig(urls)), 0, count, count)];
}
