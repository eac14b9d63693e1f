// A member shows up to four clips, as layers, oldest first. A fade takes their weights in a straight line from
// those in the record to all on one layer, the target. A layer's word holds its clip plus one (0 is the rest
// pose) in 12 bits, whether it loops, whether it is the target, and its weight in the top 16 bits.
import { clipTime } from '../../rig/clip.ts';
import { Field, type MemberRecords, progress } from './member-records.ts';

const LAYERS = 4;
const CLIP = 0xfff;
const LOOPS = 1 << 12;
const TARGET = 1 << 13;
const FULL_WEIGHT = 0xffff;

export interface Playback {
  /** -1 for the rest pose. */
  readonly clip: number;
  readonly loop: boolean;
}

/** How a clip of this duration starts. A member that is playing already keeps its speed. */
interface Start {
  readonly duration: number;
  readonly time: number;
  readonly speed?: number;
}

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
    const weight = (word >>> 16) * (1 - faded) + (word & TARGET ? FULL_WEIGHT * faded : 0);
    words[layer + Field.layers] = withWeight(word, Math.round(weight));
    const time = floats[layer + Field.times] + elapsed * floats[layer + Field.speeds];
    floats[layer + Field.times] =
      word & LOOPS ? clipTime(durations[(word & CLIP) - 1] ?? 0, time, true) : time;
  }
}

function removeLayer({ words }: MemberRecords, at: number, layer: number): void {
  for (const field of [Field.layers, Field.times, Field.speeds]) {
    for (let i = layer; i < at + LAYERS - 1; i++) words[i + field] = words[i + field + 1];
    words[at + LAYERS - 1 + field] = 0;
  }
}

/** Makes room for one more layer, and gives it. Only a fifth clip within one fade costs a layer that shows. */
function freeLayer(records: MemberRecords, at: number): number {
  const weightOf = (layer: number): number => records.words[layer + Field.layers] >>> 16;
  let lightest = at;
  for (let layer = at + 1; layer < at + LAYERS; layer++)
    if (weightOf(layer) < weightOf(lightest)) lightest = layer;
  removeLayer(records, at, lightest);
  return at + LAYERS - 1;
}

/**
 * Fades to a clip from the member's present blend. Layers keep their order and weights, so nothing jumps.
 * A clip that still shows, and has not ended, goes on from where it is; any other starts afresh.
 */
export function playLayer(
  records: MemberRecords,
  at: number,
  { clip, loop }: Playback,
  { duration, time: startTime, speed: firstSpeed = 1 }: Start,
  fade: number,
): void {
  const { words, floats } = records;
  let target = -1;
  let speed = firstSpeed;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Field.layers];
    const time = floats[layer + Field.times];
    const running = word & LOOPS || (time >= 0 && time < duration);
    if ((word & CLIP) === clip + 1 && (word & TARGET || word >>> 16 > 0) && running) target = layer;
    if (word & TARGET) speed = floats[layer + Field.speeds];
    words[layer + Field.layers] = word & ~TARGET;
  }
  if (target < 0) {
    target = freeLayer(records, at);
    const fromTheEnd = !loop && speed < 0;
    floats[target + Field.times] = loop
      ? clipTime(duration, startTime, true)
      : fromTheEnd
        ? duration - startTime
        : startTime;
    floats[target + Field.speeds] = speed;
  }
  const weight = words[target + Field.layers] >>> 16;
  words[target + Field.layers] = withWeight((clip + 1) | (loop ? LOOPS : 0) | TARGET, weight);
  floats[at + Field.fade] = fade;
}

export function setSpeed({ floats }: MemberRecords, at: number, speed: number): void {
  for (let layer = at; layer < at + LAYERS; layer++) floats[layer + Field.speeds] = speed;
}
