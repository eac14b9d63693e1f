import { type Curve, keyAfter, keyFrom, SAME_TIME } from '../curves/curve.ts';
import type { ProjectClip } from '../project.ts';
import { findChannel } from './channels.ts';
import { addressOf, CAMERA, curveOf, type Lane } from './lanes.ts';

/** For each lane with selected keys, their indices in rising order. It belongs to one version of a clip. */
export type KeySelection = ReadonlyMap<Lane, Uint32Array>;
export const NO_KEYS: KeySelection = new Map();

/** Leaves out the lanes that have no keys. */
export function selectionOf(entries: Iterable<readonly [Lane, Uint32Array]>): KeySelection {
  return new Map([...entries].filter(([, keys]) => keys.length > 0));
}

/** The first key from `start` on, and the one after the last key up to `end`. */
export function keysBetween(curve: Curve, start: number, end: number): [first: number, end: number] {
  return [keyFrom(curve, start), keyAfter(curve, end)];
}

/** The lanes' keys from `start` to `end` seconds, both included. */
export function selectBetween(
  clip: ProjectClip,
  lanes: readonly Lane[],
  start: number,
  end: number,
): KeySelection {
  return selectionOf(
    lanes.map((lane) => {
      const [first, after] = keysBetween(curveOf(clip, lane), start, end);
      const keys = new Uint32Array(Math.max(after - first, 0));
      for (let i = 0; i < keys.length; i++) keys[i] = first + i;
      return [lane, keys];
    }),
  );
}

/** The keys that stand at any of these rising times. */
export function keysAt(curve: Curve, times: Float32Array): Uint32Array {
  const keys: number[] = [];
  let key = keyFrom(curve, times[0]);
  for (const time of times) {
    for (; curve.times[key] <= time + SAME_TIME; key++) {
      if (curve.times[key] >= time - SAME_TIME) keys.push(key);
    }
  }
  return new Uint32Array(keys);
}

/** `selection` with the keys of `other` put in, or taken out. */
export function combine(selection: KeySelection, other: KeySelection, how: 'add' | 'remove'): KeySelection {
  const combined = new Map(selection);
  for (const [lane, keys] of other) {
    const old = selection.get(lane);
    if (!old) {
      if (how === 'add') combined.set(lane, keys);
      continue;
    }
    const isIn = new Uint8Array(Math.max(old[old.length - 1], keys[keys.length - 1]) + 1);
    for (const key of old) isIn[key] = 1;
    for (const key of keys) isIn[key] = how === 'add' ? 1 : 0;
    const kept: number[] = [];
    for (let key = 0; key < isIn.length; key++) if (isIn[key]) kept.push(key);
    combined.set(lane, new Uint32Array(kept));
  }
  return selectionOf(combined);
}

/** Whether every key of `other` is selected. */
export function holds(selection: KeySelection, other: KeySelection): boolean {
  return [...other].every(([lane, keys]) => keys.every((key) => selection.get(lane)?.includes(key)));
}

/** The times of the first and last selected keys. Undefined when nothing is selected. */
export function spanOf(clip: ProjectClip, selection: KeySelection): readonly [number, number] | undefined {
  let [start, end] = [Infinity, -Infinity];
  for (const [lane, keys] of selection) {
    const { times } = curveOf(clip, lane);
    start = Math.min(start, times[keys[0]]);
    end = Math.max(end, times[keys[keys.length - 1]]);
  }
  return selection.size > 0 ? [start, end] : undefined;
}

/** The same keys, by channel and time, after an edit that knew nothing of the selection. */
export function carryOver(before: ProjectClip, selection: KeySelection, after: ProjectClip): KeySelection {
  return selectionOf(
    [...selection].flatMap(([lane, keys]): [Lane, Uint32Array][] => {
      const isSame = lane === CAMERA || before.channels[lane] === after.channels[lane];
      const now = isSame ? lane : findChannel(after.channels, addressOf(before, lane));
      const curve = lane === CAMERA ? after.camera : after.channels[now]?.curve;
      const { times } = curveOf(before, lane);
      if (!curve) return [];
      if (curve.times === times) return [[now, keys]];
      return [
        [
          now,
          keysAt(
            curve,
            Float32Array.from(keys, (key) => times[key]),
          ),
        ],
      ];
    }),
  );
}
