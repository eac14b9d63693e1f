import { keysBetween } from '../../../../project/keys/key-selection.ts';
import { curveOf, type Lane } from '../../../../project/keys/lanes.ts';
import type { Keyed } from '../../../../project/keys/selection-edits.ts';
import type { Scale } from '../time-axis.ts';

/** Pixels beyond each side in which a key still shows in part. */
const OVERHANG = 8;
/** Keys closer than this, in pixels, cannot be told apart, and make a bar. */
const CROWDED = 6.5;
const NOTCHED = 3.3;

/** A key of a row, or a bar of many from `left` to `right`. */
export interface KeyMark {
  readonly left: number;
  right: number;
  /** Whether it stands for selected keys, for others, or for some of each. */
  readonly selected: 'all' | 'some' | 'none';
  /** Where a bar is notched: between those of its keys that have a few pixels each. */
  readonly notches: number[];
  /** An index into `EASES`. */
  readonly ease: number;
}

/** What a row of these lanes shows: at most one mark for each column of pixels, however many keys there are. */
export function marksOf({ clip, keys }: Keyed, lanes: readonly Lane[], scale: Scale): KeyMark[] {
  const columns = Math.ceil(scale.width) + 2 * OVERHANG + 2;
  const [counts, chosen] = [new Uint32Array(columns), new Uint32Array(columns)];
  // Gaps are judged by exact times: rounded to columns, even keys would clump.
  const latest = new Float32Array(columns);
  const eases = new Uint8Array(columns);
  const [start, end] = [scale.time(-OVERHANG), scale.time(scale.width + OVERHANG)];
  const { pixelsPerSecond } = scale;
  const counted = new Map<Float32Array, Uint32Array | undefined>();
  for (const lane of lanes) {
    const curve = curveOf(clip, lane);
    const { times, eases: own } = curve;
    const selected = keys.get(lane);
    // Channels often share their times and their selection, which need be counted only once.
    if (counted.has(times) && counted.get(times) === selected) continue;
    counted.set(times, selected);
    const [first, after] = keysBetween(curve, start, end);
    for (let key = first; key < after; key++) {
      const column = ((times[key] - start) * pixelsPerSecond + 0.5) | 0;
      counts[column]++;
      eases[column] = own[key];
      latest[column] = times[key];
    }
    for (let i = 0; selected && i < selected.length; i++) {
      const key = selected[i];
      if (key >= first && key < after) chosen[((times[key] - start) * pixelsPerSecond + 0.5) | 0]++;
    }
  }
  const marks: KeyMark[] = [];
  for (let column = 0; column < columns; column++) {
    if (counts[column] === 0) continue;
    const selected = chosen[column] === 0 ? 'none' : chosen[column] === counts[column] ? 'all' : 'some';
    const x = column - OVERHANG;
    const last = marks.at(-1);
    const gap = last ? (latest[column] - latest[last.right + OVERHANG]) * pixelsPerSecond : Infinity;
    if (last?.selected === selected && gap < CROWDED) {
      if (gap >= NOTCHED) last.notches.push((last.right + x) >> 1);
      last.right = x;
    } else marks.push({ left: x, right: x, selected, notches: [], ease: eases[column] });
  }
  return marks;
}
