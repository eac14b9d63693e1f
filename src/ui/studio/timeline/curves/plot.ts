import { sampleCamera } from '../../../../project/curves/camera-curve.ts';
import { sampleCurve } from '../../../../project/curves/compile-curve.ts';
import { type Curve, STEP, sizeOfKey } from '../../../../project/curves/curve.ts';
import { slopesOf } from '../../../../project/curves/curve-slopes.ts';
import { keysBetween } from '../../../../project/keys/key-selection.ts';
import { CAMERA, isRotation, shapeOf } from '../../../../project/keys/lanes.ts';
import type { Keyed } from '../../../../project/keys/selection-edits.ts';
import type { Trace } from '../../../../project/keys/traces.ts';
import type { ProjectClip } from '../../../../project/project.ts';
import { memoize } from '../../../../rig/memoize.ts';
import type { Scale } from '../time-axis.ts';

/** Pixels: between samples of a line, kept clear above and below, and along a handle at most. */
const [SAMPLE_GAP, PADDING, HANDLE_LENGTH] = [3, 12, 44];
/** With more selected keys than this in a lane, their handles would only hide the line. */
const MAX_HANDLED = 24;

/** A trace within the view. `points` holds a time and a value for each corner of its line. */
export interface Line {
  readonly trace: Trace;
  readonly curve: Curve;
  readonly first: number;
  readonly after: number;
  readonly points: readonly number[];
}

export interface Handle {
  readonly line: Line;
  readonly key: number;
  readonly side: 'in' | 'out';
  readonly x: number;
  readonly y: number;
}

export const keyValue = ({ curve, trace }: Pick<Line, 'curve' | 'trace'>, key: number): number =>
  curve.values[key * sizeOfKey(curve) + trace.component];

/** Goes through every key, or through the highest and lowest of those that share a few pixels. */
export function lineOf(clip: ProjectClip, trace: Trace, scale: Scale): Line {
  const curve = shapeOf(clip, trace.lane);
  const { times, eases } = curve;
  const [first, after] = keysBetween(curve, scale.start, scale.end);
  const points: number[] = [];
  const sample = (time: number): number[] =>
    trace.lane === CAMERA
      ? sampleCamera(curve, time)
      : sampleCurve(curve, time, isRotation(clip, trace.lane));
  let key = first;
  for (let x = 0; x < scale.width + SAMPLE_GAP; x += SAMPLE_GAP) {
    const time = scale.time(x);
    const opening = key;
    let [low, high] = [Infinity, -Infinity];
    for (; key < after && times[key] <= time; key++) {
      const value = keyValue({ curve, trace }, key);
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    if (key - opening > 1) points.push(times[opening], low, times[key - 1], high);
    else if (key > opening) {
      if (eases[opening - 1] === STEP) points.push(times[opening], keyValue({ curve, trace }, opening - 1));
      points.push(times[opening], low);
    } else points.push(time, sample(time)[trace.component]);
  }
  return { trace, curve, first, after, points };
}

/** How values lie up the plot. Pixels count from its top. */
export class ValueScale {
  readonly top: number;
  readonly pixelsPerUnit: number;
  readonly height: number;

  /** Fits the lines, but spans at least `least` units. */
  constructor(lines: readonly Line[], height: number, least: number) {
    let [low, high] = lines.length > 0 ? [Infinity, -Infinity] : [0, 0];
    for (const { points } of lines) {
      for (let i = 1; i < points.length; i += 2) {
        low = Math.min(low, points[i]);
        high = Math.max(high, points[i]);
      }
    }
    this.height = height;
    this.pixelsPerUnit =
      Math.max(height - 2 * PADDING, 1) / Math.max(high - low, least, Math.abs(high) * 1e-4);
    this.top = (low + high + height / this.pixelsPerUnit) / 2;
  }

  y(value: number): number {
    return (this.top - value) * this.pixelsPerUnit;
  }

  value(y: number): number {
    return this.top - y / this.pixelsPerUnit;
  }
}

export interface Plot {
  readonly lines: readonly Line[];
  readonly scale: Scale;
  readonly values: ValueScale;
  readonly keyed: Keyed;
}

const slopes = memoize(slopesOf);

/** The handles of the selected keys. A held span has none, nor has the outer side of a first or last key. */
export function handlesOf({ lines, scale, values, keyed }: Plot): Handle[] {
  return lines.flatMap((line) => {
    const { curve, trace } = line;
    const keys = keyed.keys.get(trace.lane) ?? [];
    if (keys.length > MAX_HANDLED) return [];
    return [...keys].flatMap((key) =>
      (['in', 'out'] as const).flatMap((side, n) => {
        const gap = scale.pixelsPerSecond * (curve.times[key + 2 * n - 1] - curve.times[key]);
        if (!(Math.abs(gap) > 0) || curve.eases[key + n - 1] === STEP) return [];
        const slope = slopes(curve)[(2 * key + n) * sizeOfKey(curve) + trace.component];
        const rise = (slope * values.pixelsPerUnit) / scale.pixelsPerSecond;
        const length = Math.min(Math.max(Math.abs(gap) / 3, 16), HANDLE_LENGTH);
        const y = values.y(keyValue(line, key));
        // A handle that would leave the plot is shortened, so that it can still be grabbed.
        const room = Math.sign(gap) * rise > 0 ? y - 4 : values.height - 4 - y;
        const run =
          Math.sign(gap) * Math.min(length / Math.hypot(1, rise), Math.max(room, 8) / Math.abs(rise));
        return { line, key, side, x: scale.x(curve.times[key]) + run, y: y - run * rise };
      }),
    );
  });
}
