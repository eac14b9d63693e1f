import { quatd } from 'wgpu-matrix';
import type { Keys } from '../../../rig/clip.ts';
import { enforceLimit } from '../../limits.ts';
import type { Scene } from '../scene/scene.ts';
import { type Curve, JUMP } from './curve.ts';
import type { Take } from './takes.ts';

/** A property of a joint as a function of seconds on the file's timeline. */
export interface Signal {
  readonly size: number;
  readonly isRotation?: boolean;
  /** All that it depends on. */
  readonly curves: readonly Curve[];
  /** Whether it is straight wherever its curves are. */
  readonly isLinear: boolean;
  /** Writes `size` numbers into `out`. */
  readonly at: (time: number, out: Float64Array) => void;
}

/** Frames a second for each `TimeMode`. The file states that of mode 14 itself. */
const FRAME_RATES = [
  30, 120, 100, 60, 50, 48, 30, 30, 29.97, 29.97, 25, 24, 1000, 23.976, 0, 96, 72, 59.94, 119.88,
];
/** How far a track may be from its curves on a frame: in radians, or as a share of the range that it covers. */
const [TURN_TOLERANCE, RANGE_TOLERANCE] = [5e-4, 1e-4];
/** Between two frames, where no program shows the curves, it may be so many times further. */
const WITHIN_FRAME = 16;
/** In frames. */
const SHORTEST_SPAN = 0.3;
/** Where a span is compared with its curves. They are uneven, so that no S-curve or whole turn hides between them. */
const PROBES = [0.293, 0.679];
/** A key that is added takes so many samples to find. */
const ADDED_KEY_COST = 1 + 2 * PROBES.length;

/** The union of two rising lists of times. */
function merge(a: readonly number[], b: readonly number[]): number[] {
  const merged: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const time = j === b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
    if (merged.length === 0 || time > merged[merged.length - 1]) merged.push(time);
  }
  return merged;
}

/**
 * Turns signals into linear keys: one at each key of their curves, and more wherever a straight line would stray.
 * Keys a frame apart are baked motion. Nothing is added between those, so angles that wrap take the short way.
 */
export class Resampler {
  readonly #scene: Scene;
  /** Seconds. */
  readonly #frame: number;
  #keyCount = 0;
  /** Tracks that have the same times share them. */
  readonly #timesByLength = new Map<number, Float32Array>();
  readonly #times: number[] = [];
  readonly #values: number[] = [];
  /** Of the keys so far, of the track in hand. */
  #length = 0;

  constructor(scene: Scene) {
    this.#scene = scene;
    const { settings } = scene;
    const rate = FRAME_RATES[settings.number('TimeMode', 0)] || settings.number('CustomFrameRate', 0);
    this.#frame = 1 / (rate >= 1 && rate <= 1000 ? rate : FRAME_RATES[0]);
  }

  resample(signal: Signal, { start, end }: Take): Keys {
    const { size } = signal;
    const moving = signal.curves.filter(({ isConstant }) => !isConstant);
    const breaks = moving.length === 0 ? [start] : this.#findBreaks(moving, start, end);
    this.#spend(breaks.length, signal);
    const value = new Float64Array(size);
    this.#length = 0;
    for (const time of breaks) {
      signal.at(time, value);
      this.#push(time, value);
    }
    if (!(signal.isLinear && moving.every(({ isStraight }) => isStraight))) this.#refine(signal, breaks);
    return { interpolation: 'linear', times: this.#takeTimes(start), values: this.#takeValues(signal) };
  }

  #findBreaks(curves: readonly Curve[], start: number, end: number): number[] {
    const spend = (count: number): void => this.#scene.budget.spend(8 * count, 'A curve');
    let breaks: readonly number[] = [];
    for (const curve of curves) {
      breaks = merge(breaks, curve.breaks(start, end, spend));
      if (curves.length > 3) spend(breaks.length / 8);
    }
    const within = breaks.filter((time) => time > start + JUMP / 2 && time < end - JUMP / 2);
    return end > start ? [start].concat(within, end) : [start];
  }

  #refine(signal: Signal, breaks: readonly number[]): void {
    const frame = this.#frame;
    const isSparse = (key: number): boolean => key > 0 && breaks[key] - breaks[key - 1] > 1.01 * frame;
    if (!breaks.some((_, key) => isSparse(key))) return;
    const { size, isRotation } = signal;
    const keyed = this.#values.slice(0, size * breaks.length);
    const tolerance = isRotation ? TURN_TOLERANCE : RANGE_TOLERANCE * rangeOf(keyed, size);
    const [from, exact, straight] = [0, 1, 2].map(() => new Float64Array(size));
    /** The value at the end of the span in hand, for each depth of halving. */
    const ends = [new Float64Array(size)];

    const strays = (start: number, end: number, to: Float64Array, limit: number): boolean => {
      for (let i = 0; i < size; i++) from[i] = this.#values[size * (this.#length - 1) + i];
      for (const share of PROBES) {
        signal.at(start + share * (end - start), exact);
        if (isRotation) {
          // The dot product is the cosine of half the angle.
          const cosine = Math.abs(
            quatd.dot(quatd.normalize(quatd.slerp(from, to, share, straight), straight), exact),
          );
          if (1 - cosine > (limit * limit) / 8) return true;
          continue;
        }
        for (let i = 0; i < size; i++) {
          const error = Math.abs(from[i] + share * (to[i] - from[i]) - exact[i]);
          if (error > limit && error > 1e-6 * Math.abs(exact[i])) return true;
        }
      }
      return false;
    };
    const fill = (start: number, end: number, depth: number): void => {
      const frames = (end - start) / frame;
      const limit = frames > 1.01 ? tolerance : WITHIN_FRAME * tolerance;
      if (frames > SHORTEST_SPAN && strays(start, end, ends[depth], limit)) {
        const half = (start + end) / 2;
        const middle = frames > 1.5 ? Math.round(half / frame) * frame : half;
        this.#spend(1, signal, ADDED_KEY_COST);
        ends[depth + 1] ??= new Float64Array(size);
        signal.at(middle, ends[depth + 1]);
        fill(start, middle, depth + 1);
        fill(middle, end, depth);
      } else this.#push(end, ends[depth]);
    };

    this.#length = 1;
    for (let key = 1; key < breaks.length; key++) {
      for (let i = 0; i < size; i++) ends[0][i] = keyed[size * key + i];
      if (isSparse(key)) fill(breaks[key - 1], breaks[key], 0);
      else this.#push(breaks[key], ends[0]);
    }
  }

  #push(time: number, value: Float64Array): void {
    const at = value.length * this.#length;
    this.#times[this.#length++] = time;
    for (let i = 0; i < value.length; i++) this.#values[at + i] = value[i];
  }

  /** The budget also bounds the time that sampling takes, which grows with the number of curves. */
  #spend(keys: number, { size, curves }: Signal, cost = 1): void {
    this.#keyCount += keys;
    enforceLimit('keys', this.#keyCount, 'at least');
    this.#scene.budget.spend(4 * cost * keys * (1 + size + curves.length), 'The motion');
  }

  #takeTimes(start: number): Float32Array {
    const length = this.#length;
    const times = this.#times;
    // The two sides of a jump get one time.
    for (let key = length - 1; key > 0; key--)
      if (times[key] - times[key - 1] < 1.5 * JUMP) times[key] = times[key - 1];
    let shared = this.#timesByLength.get(length);
    for (let key = 0; shared && key < length; key++)
      if (shared[key] !== Math.fround(times[key] - start)) shared = undefined;
    if (shared) return shared;
    const own = new Float32Array(length);
    for (let key = 0; key < length; key++) own[key] = times[key] - start;
    this.#timesByLength.set(length, own);
    return own;
  }

  #takeValues({ size, isRotation }: Signal): Float32Array {
    const values = new Float32Array(size * this.#length);
    for (let i = 0; i < values.length; i++) values[i] = this.#values[i];
    // Where an angle wraps the quaternion changes sign, and a curve editor would show a jump.
    for (let at = 4; isRotation && at < values.length; at += 4) {
      let agreement = 0;
      for (let i = at; i < at + 4; i++) agreement += values[i] * values[i - 4];
      for (let i = at; agreement < 0 && i < at + 4; i++) values[i] = -values[i];
    }
    return values;
  }
}

/** The furthest that any component gets from its first value. */
function rangeOf(values: readonly number[], size: number): number {
  return values.reduce((range, value, i) => Math.max(range, Math.abs(value - values[i % size])), 0);
}
