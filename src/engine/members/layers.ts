// A member shows up to four clips, as layers, oldest first. A fade takes their weights in a straight line from
// those in the record to all on one layer, the target. A layer's word holds its clip plus one (0 is the rest
// pose) in 12 bits, whether it loops, whether it is the target, and its weight in the top 16 bits.
import { clipTime } from '../../rig/clip.ts';
import { Field, type MemberRecords, progress } from './member-records.ts';

export const LAYERS = 4;
export const CLIP = 0xfff;
const LOOPS = 1 << 12;
const TARGET = 1 << 13;
const FULL_WEIGHT = 0xffff;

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
const withWeight = (word: number, weight: number): number => (word & 0xffff) | (weight << 16);

/** Brings a member's layers `elapsed` seconds forward, for a record whose moment moves as much. */
export function advanceLayers(
  { words, floats }: MemberRecords,
  at: number,
  elapsed: number,
  durations: readonly number[],
): void {
  const faded = progress(elapsed, floats[at + Field.fade]);
  floats[at + Field.fade] *= 1 - faded;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Field.layers];
    if (word === 0) continue;
    const weight = weightOf(word) * (1 - faded) + (word & TARGET ? FULL_WEIGHT * faded : 0);
    words[layer + Field.layers] = withWeight(word, Math.round(weight));
    const time = floats[layer + Field.times] + elapsed * floats[at + Field.speed];
    floats[layer + Field.times] = word & LOOPS ? clipTime(durations[clipOf(word)] ?? 0, time, true) : time;
  }
}

function removeLayer({ words }: MemberRecords, at: number, layer: number): void {
  for (let i = layer; i < at + LAYERS - 1; i++) {
    words[i + Field.layers] = words[i + Field.layers + 1];
    words[i + Field.times] = words[i + Field.times + 1];
  }
  words[at + LAYERS - 1 + Field.layers] = 0;
}

/** Makes room for one more layer, and gives it. Only a fifth clip within one fade costs a layer that shows. */
function freeLayer(records: MemberRecords, at: number): number {
  const { words } = records;
  let lightest = at;
  for (let layer = at + 1; layer < at + LAYERS; layer++)
    if (weightOf(words[layer + Field.layers]) < weightOf(words[lightest + Field.layers])) lightest = layer;
  removeLayer(records, at, lightest);
  return at + LAYERS - 1;
}

/**
 * Fades to a clip from the member's present blend. Layers keep their order and weights, so nothing jumps.
 * A clip that still shows, and has not ended, goes on from where it is. Tells whether it started afresh instead.
 */
export function playLayer(records: MemberRecords, at: number, start: Start): boolean {
  const { clip, loop, duration, isForced } = start;
  const { words, floats } = records;
  let target = -1;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Field.layers];
    const time = floats[layer + Field.times];
    const running = word & LOOPS || (time >= 0 && time < duration);
    if (!isForced && clipOf(word) === clip && (word & TARGET || weightOf(word) > 0) && running)
      target = layer;
    words[layer + Field.layers] = word & ~TARGET;
  }
  const isFresh = target < 0;
  if (isFresh) {
    target = freeLayer(records, at);
    const fromTheEnd = !isForced && floats[at + Field.speed] < 0;
    const once = fromTheEnd ? duration - start.time : start.time;
    floats[target + Field.times] = loop ? clipTime(duration, start.time, true) : once;
  }
  const weight = weightOf(words[target + Field.layers]);
  words[target + Field.layers] = withWeight((clip + 1) | (loop ? LOOPS : 0) | TARGET, weight);
  floats[at + Field.fade] = start.fade;
  return isFresh;
}

/** The layer that the member shows, or is fading to. Add a field to it, as to `at`. */
export function targetLayer({ words }: MemberRecords, at: number): number {
  let layer = at + LAYERS - 1;
  while (layer > at && !(words[layer + Field.layers] & TARGET)) layer--;
  return layer;
}

/** A clip that is holding its end starts back at once when the speed changes sign. */
export function setSpeed(
  { words, floats }: MemberRecords,
  at: number,
  speed: number,
  durations: readonly number[],
): void {
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Field.layers];
    if (word & LOOPS) continue;
    const time = floats[layer + Field.times];
    floats[layer + Field.times] =
      floats[at + Field.speed] < 0 ? Math.max(time, 0) : Math.min(time, durations[clipOf(word)] ?? 0);
  }
  floats[at + Field.speed] = speed;
}
