// The CPU twin of the second half of shaders/engine/movement/root_motion.wgsl, and of `travelled` in resolve.wgsl.
import { quatd, vec3d } from 'wgpu-matrix';
import type { RootMotion } from '../../../rig/threads/movement-options.ts';
import type { Travel } from '../../../rig/travel/root-travel.ts';
import {
  ANIMATION_WORDS,
  Animation,
  clipOf,
  LAYERS,
  loops,
  TARGET,
  targetLayer,
} from '../../members/layers.ts';
import {
  PLACEMENT_WORDS,
  Placement,
  type PlacementRecords,
} from '../../members/placement/placement-records.ts';
import type { TimedRecords } from '../../members/records.ts';
import { IN_PLACE, type ShownClip, weightAt } from '../shown-clips.ts';
import type { ClipTable } from './clip-table.ts';
import { addTravel, NO_TRAVEL, travelBetween, travelOn } from './travel.ts';

/** In a layer's word, with IN_PLACE. */
export const MOVES = 1 << 15;
const FLAGS: Record<RootMotion, number> = { keep: 0, inPlace: IN_PLACE, move: IN_PLACE | MOVES };

const [rotation, step] = [quatd.create(), vec3d.create()];

/** Of the clip that a member shows, or is fading to. */
export function setRootMotion(records: TimedRecords, member: number, mode: RootMotion): void {
  const at = targetLayer(records, member * ANIMATION_WORDS) + Animation.layers;
  records.words[at] = (records.words[at] & ~FLAGS.move) | FLAGS[mode];
}

export const rootMotionOf = (word: number): RootMotion =>
  word & MOVES ? 'move' : word & IN_PLACE ? 'inPlace' : 'keep';

/** How far a member's clips have moved it, from `arrival` or its record's moment, whichever is later, until `time`. */
export function rootTravelOf(
  records: TimedRecords,
  table: ClipTable,
  member: number,
  arrival: number,
  time: number,
): Travel {
  const { words, floats } = records;
  const at = member * ANIMATION_WORDS;
  const seconds = records.elapsed(at, time);
  const idle = Math.max(records.elapsed(at, arrival), 0);
  if (seconds <= idle) return NO_TRAVEL;
  const faded = Math.min(Math.max(floats[at + Animation.fade], idle), seconds);
  let [fading, since] = [NO_TRAVEL, NO_TRAVEL];
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    if (!(word & MOVES && table.travels(clipOf(word)))) continue;
    const after = (elapsed: number): Travel =>
      table.travelAfter(
        clipOf(word),
        floats[layer + Animation.times] + elapsed * floats[at + Animation.speed],
        loops(word),
      );
    const middle = after(faded);
    if (faded > idle)
      fading = addTravel(
        fading,
        travelBetween(after(idle), middle),
        weightAt(records, at, word, (idle + faded) / 2),
      );
    if (word & TARGET) since = travelBetween(middle, after(seconds));
  }
  return fading === NO_TRAVEL ? since : travelOn(fading, since);
}

/** The most that a member's clips move it in a second, in its model's units, from `time` on. Undefined if they do not. */
export function paceOf(
  records: TimedRecords,
  table: ClipTable,
  member: number,
  time: number,
): number | undefined {
  const { words, floats } = records;
  const at = member * ANIMATION_WORDS;
  const isFading = records.elapsed(at, time) < floats[at + Animation.fade];
  let pace: number | undefined;
  for (let layer = at; layer < at + LAYERS; layer++) {
    const word = words[layer + Animation.layers];
    if (word & MOVES && table.travels(clipOf(word)) && (isFading || word & TARGET))
      pace = Math.max(pace ?? 0, table.paces[clipOf(word)] * Math.abs(floats[at + Animation.speed]));
  }
  return pace;
}

/** What takes a model back by as far as the clips that play in place have strayed. */
export function travelBack(table: ClipTable, shown: readonly ShownClip[]): Travel {
  const total = shown.reduce((sum, { weight }) => sum + weight, 0);
  let stray = NO_TRAVEL;
  for (const { clip, time, weight, isInPlace } of shown) {
    if (!isInPlace || !table.travels(clip)) continue;
    const [x, z, yaw] = table.travelAt(clip, time);
    stray = addTravel(stray, [x, z, yaw - 360 * Math.round(yaw / 360)], weight / total);
  }
  return stray === NO_TRAVEL ? stray : travelBetween(stray, NO_TRAVEL);
}

/** Takes a member's `place`, as `PlacementRecords.sample` gives it, on by a travel in its model's space. */
export function applyTravel(
  records: PlacementRecords,
  member: number,
  place: Float64Array,
  travel: Travel,
): void {
  if (travel === NO_TRAVEL) return;
  const at = member * PLACEMENT_WORDS;
  const scaleX = records.floats[at + Placement.scale];
  const scaleZ = records.floats[at + Placement.scale + 2];
  quatd.normalize(records.readRotation(at, rotation), rotation);
  vec3d.transformQuat(vec3d.set(travel[0] * scaleX, 0, travel[1] * scaleZ, step), rotation, step);
  const [x, z] = travelOn([place[0], place[2], place[3]], [step[0], step[2], 0]);
  place[0] = x;
  place[1] += step[1];
  place[2] = z;
  place[3] += travel[2] * Math.sign(scaleX * scaleZ);
}
