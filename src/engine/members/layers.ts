// A member shows up to four clips, as layers, oldest first. A fade takes their weights in a straight line from
// those in the record to all on one layer, the target. `Animation` in member.wgsl says what a layer's word holds.
import structs from '../../../shaders/engine/member.wgsl?layout';
import { clipTime } from '../../rig/clip.ts';
import { progress, type TimedRecords } from './records.ts';

export const { words: ANIMATION_WORDS, offsets: Animation } = structs.Animation;

export const LAYERS = 4;
export const CLIP = 0xfff;
/** In place of a clip: the member's blend, which src/engine/movement takes apart. */
export const BLEND = CLIP - 1;
export const LOOPS = 1 << 12;
export const TARGET = 1 << 13;
export const FULL_WEIGHT = 0xffff;

export interface Playback {
  /** -1 for the rest pose. */
  readonly clip: number;
  readonly loop: boolean;
}

interface Start extends Playback {
  readonly duration: number;
  /** Seconds into the clip. */
  readonly time: number;
  readonly fade: number;
  /** Whether to start at exactly `time`, even if the clip shows already or runs backwards. */
  readonly isForced: boolean;
}

export const clipOf = (word: number): number => (word & CLIP) - 1;
export const loops = (word: number): boolean => (word & LOOPS) !== 0;
export const weightOf = (word: number): number => word >>> 16;
export const withWeight = (word: number, weight: number): number => (word & 0xffff) | (weight << 16);

/** Brings a member's record up to `now`, so that an edit starts from what is on screen. */
export function advanceLayers(
  records: TimedRecords,
  at: number,
  now: number,
  durations: readonly number[],
): void {
  const { words, floats } = records;
  const elapsed = records.elapsed(at, now);
  records.setMoment(at, now);
  const faded = progress(elapsed, floats[at + Animation.fade]);
  floats[at + Animation.fade] *= 1 - faded;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    if (word === 0) continue;
    const weight = weightOf(word) * (1 - faded) + (word & TARGET ? FULL_WEIGHT * faded : 0);
    words[layer + Animation.layers] = withWeight(word, Math.round(weight));
    const time = floats[layer + Animation.times] + elapsed * floats[at + Animation.speed];
    floats[layer + Animation.times] =
      word & LOOPS ? clipTime(durations[clipOf(word)] ?? 0, time, true) : time;
  }
}

function removeLayer({ words }: TimedRecords, at: number, layer: number): void {
  for (let i = layer; i < at + LAYERS - 1; i++) {
    words[i + Animation.layers] = words[i + Animation.layers + 1];
    words[i + Animation.times] = words[i + Animation.times + 1];
  }
  words[at + LAYERS - 1 + Animation.layers] = 0;
}

/** Makes room for one more layer, and gives it. Only a fifth clip within one fade costs a layer that shows. */
export function freeLayer(records: TimedRecords, at: number): number {
  const { words } = records;
  let lightest = at;
  for (let layer = at + 1; layer < at + LAYERS; layer++)
    if (weightOf(words[layer + Animation.layers]) < weightOf(words[lightest + Animation.layers]))
      lightest = layer;
  removeLayer(records, at, lightest);
  return at + LAYERS - 1;
}

/**
 * Fades to a clip from the member's present blend. Layers keep their order and weights, so nothing jumps.
 * A clip that still shows, and has not ended, goes on from where it is. Tells whether it started afresh instead.
 */
export function playLayer(records: TimedRecords, at: number, start: Start): boolean {
  const { clip, loop, duration, isForced } = start;
  const { words, floats } = records;
  let target = -1;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    const time = floats[layer + Animation.times];
    const running = word & LOOPS || (time >= 0 && time < duration);
    if (!isForced && clipOf(word) === clip && (word & TARGET || weightOf(word) > 0) && running)
      target = layer;
    words[layer + Animation.layers] = word & ~TARGET;
  }
  const isFresh = target < 0;
  if (isFresh) {
    target = freeLayer(records, at);
    const fromTheEnd = !isForced && floats[at + Animation.speed] < 0;
    const once = fromTheEnd ? duration - start.time : start.time;
    floats[target + Animation.times] = loop ? clipTime(duration, start.time, true) : once;
  }
  const weight = weightOf(words[target + Animation.layers]);
  words[target + Animation.layers] = withWeight((clip + 1) | (loop ? LOOPS : 0) | TARGET, weight);
  floats[at + Animation.fade] = start.fade;
  return isFresh;
}

/** The layer that the member shows, or is fading to. Add a field to it, as to `at`. */
export function targetLayer({ words }: TimedRecords, at: number): number {
  let layer = at + LAYERS - 1;
  while (layer > at && !(words[layer + Animation.layers] & TARGET)) layer--;
  return layer;
}

/** The word of the layer that weighs most at `time`, or 0 if none weighs more than `least` of the whole. */
export function mainLayer(records: TimedRecords, at: number, time: number, least: number): number {
  const faded = progress(records.elapsed(at, time), records.floats[at + Animation.fade]);
  let main = 0;
  let most = least;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = records.words[layer + Animation.layers];
    const weight = (weightOf(word) / FULL_WEIGHT) * (1 - faded) + (word & TARGET ? faded : 0);
    if (weight > most) main = word;
    most = Math.max(most, weight);
  }
  return main;
}

/** A clip that is holding its end starts back at once when the speed changes sign. */
export function setSpeed(
  { words, floats }: TimedRecords,
  at: number,
  speed: number,
  durations: readonly number[],
): void {
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    if (word & LOOPS) continue;
    const time = floats[layer + Animation.times];
    floats[layer + Animation.times] =
      floats[at + Animation.speed] < 0 ? Math.max(time, 0) : Math.min(time, durations[clipOf(word)] ?? 0);
  }
  floats[at + Animation.speed] = speed;
}
