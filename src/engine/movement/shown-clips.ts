// The CPU twin of shaders/engine/movement/shown_clips.wgsl.
import { clipTime } from '../../rig/clip.ts';
import {
  ANIMATION_WORDS,
  Animation,
  BLEND,
  clipOf,
  FULL_WEIGHT,
  LAYERS,
  loops,
  TARGET,
  weightOf,
} from '../members/layers.ts';
import { progress, type TimedRecords } from '../members/records.ts';

/** In a layer's word. */
export const IN_PLACE = 1 << 14;

export interface ShownClip {
  /** -1 for the rest pose. */
  readonly clip: number;
  readonly time: number;
  readonly weight: number;
  readonly isInPlace: boolean;
}

/** Gives the clips of a member's blend at a time, with weights that sum to 1. */
interface BlendSource {
  clipsOf(member: number, time: number): ShownClip[];
}

/** Of the layer with this word, so long after the moment of the record at `at`. */
export function weightAt({ floats }: TimedRecords, at: number, word: number, elapsed: number): number {
  const faded = progress(elapsed, floats[at + Animation.fade]);
  return (weightOf(word) / FULL_WEIGHT) * (1 - faded) + (word & TARGET ? faded : 0);
}

/** A fifth takes the place of the one that weighs least. */
function addShown(shown: ShownClip[], added: ShownClip): void {
  let slot = shown.length % LAYERS;
  for (let other = 1; other < LAYERS && shown.length === LAYERS; other++)
    if (shown[other].weight < shown[slot].weight) slot = other;
  if (added.weight > (shown[slot]?.weight ?? 0)) shown[slot] = added;
}

/** The clips that show in a member at `time`, with its blend taken apart. */
export function shownClips(
  records: TimedRecords,
  durations: readonly number[],
  member: number,
  time: number,
  blends?: BlendSource,
): ShownClip[] {
  const { words, floats } = records;
  const at = member * ANIMATION_WORDS;
  const elapsed = records.elapsed(at, time);
  const shown: ShownClip[] = [];
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    const weight = weightAt(records, at, word, elapsed);
    if (weight <= 0) continue;
    const clip = clipOf(word);
    if (clip === BLEND && blends) {
      for (const part of blends.clipsOf(member, time))
        addShown(shown, { ...part, weight: weight * part.weight });
      continue;
    }
    const playhead = floats[layer + Animation.times] + elapsed * floats[at + Animation.speed];
    addShown(shown, {
      clip,
      time: clipTime(durations[clip] ?? 0, playhead, loops(word)),
      weight,
      isInPlace: (word & IN_PLACE) !== 0,
    });
  }
  return shown;
}
