// Impostors show a blend as one of its clips, or as two of them in equal parts. Such a pair takes a number after the model's
// own clips. Its `durations` stand for the model, since an edit of the clips replaces them, and drops its sheets.
import { memoize } from '../../rig/memoize.ts';
import { BLEND } from '../members/layers.ts';

type Durations = readonly number[];

const pairsOf = memoize((_: Durations): (readonly [number, number])[] => []);

/** -1 if there are no numbers left. */
export function halfwayClip(durations: Durations, first: number, second: number): number {
  const pairs = pairsOf(durations);
  const known = pairs.findIndex((pair) => pair[0] === first && pair[1] === second);
  if (known >= 0) return durations.length + known;
  return durations.length + pairs.length < BLEND ? durations.length + pairs.push([first, second]) - 1 : -1;
}

/** The one or two of the model's clips that a sheet's clip is made of. */
export const partsOfClip = (durations: Durations, clip: number): readonly number[] =>
  pairsOf(durations)[clip - durations.length] ?? [clip];

export function durationOfClip(durations: Durations, clip: number): number {
  const parts = partsOfClip(durations, clip);
  return parts.reduce((sum, part) => sum + (durations[part] ?? 0), 0) / parts.length;
}
