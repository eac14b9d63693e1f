// Interval arithmetic for bounds. Between two times, a value's chord runs evenly from its first value to its last.
import { type Track, valueSize } from '../clip.ts';
import { keyBefore, sampleTrack } from '../sample/sample-track.ts';

/** Upper limits on the norm of a vector, quaternion or matrix between two times. */
export interface Variation {
  readonly size: number;
  /** Of the difference between its ends. */
  readonly change: number;
  /** Of its difference from its chord. */
  readonly error: number;
}

/** Far beyond any model's size. It keeps the limits of a deep hierarchy finite. */
const LARGEST = 1e30;

export const constant = (size: number): Variation => ({ size, change: 0, error: 0 });

/** The product of two chords differs from the chord of the product by at most a quarter of their changes' product. */
export function product(a: Variation, b: Variation): Variation {
  const size = Math.min(a.size * b.size, LARGEST);
  return {
    size,
    change: Math.min(a.change * b.size + a.size * b.change, 2 * size),
    error: Math.min(a.error * b.size + a.size * b.error + (a.change * b.change) / 4, 2 * size),
  };
}

/** Values have at most four numbers, and the rest stay 0. */
const [first, last, value, previous] = /* @__PURE__ */ Array.from({ length: 4 }, () => new Float32Array(4));

const dot = (a: Float32Array, b: Float32Array): number =>
  a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];

/** From `point` to the place that is a `share` of the way from `start` to `end`. */
function distance(point: Float32Array, start: Float32Array, end = start, share = 0): number {
  let squares = 0;
  for (let i = 0; i < 4; i++) squares += (point[i] - start[i] - share * (end[i] - start[i])) ** 2;
  return Math.sqrt(squares);
}

/** Makes a quaternion a unit one. Unless the track is cubic, q and -q are alike, so it takes the sign of `first`. */
function align(rotation: Float32Array, { interpolation }: Track): void {
  const sign = interpolation !== 'cubic' && dot(rotation, first) < 0 ? -1 : 1;
  const factor = sign / (Math.sqrt(dot(rotation, rotation)) || 1);
  for (let i = 0; i < 4; i++) rotation[i] *= factor;
}

/** No less than the second derivative of a cubic track after `key`, taking the time to the next key as 1. */
function curvature({ times, values }: Track, key: number, size: number): number {
  const span = times[key + 1] - times[key];
  let squares = 0;
  for (let at = (3 * key + 1) * size; at < (3 * key + 2) * size; at++) {
    const leaving = span * values[at + size];
    const arriving = span * values[at + 2 * size];
    const rise = values[at + 3 * size] - values[at];
    squares += (Math.abs(6 * rise - 3 * (leaving + arriving)) + Math.abs(arriving - leaving)) ** 2;
  }
  return Math.sqrt(squares);
}

/** How far the track's value gets from the chord from `first` to `last`: at its keys, and by bending between them. */
function chordError(track: Track, from: number, to: number): number {
  const { interpolation, times, values } = track;
  const size = valueSize(track);
  const isCubic = interpolation === 'cubic';
  const isRotation = track.property === 'rotation';
  const start = keyBefore(times, from);
  let atKeys = 0;
  let between = 0;
  for (let key = start; key < times.length && (key === start || times[key - 1] <= to); key++) {
    for (let i = 0; i < 4; i++) {
      previous[i] = value[i];
      value[i] = i < size ? values[(isCubic ? 3 * key + 1 : key) * size + i] : 0;
    }
    if (isRotation) align(value, track);
    if (times[key] > from && times[key] <= to) {
      const share = (times[key] - from) / (to - from);
      atKeys = Math.max(atKeys, distance(value, first, last, share));
      if (interpolation === 'step' && key > start)
        atKeys = Math.max(atKeys, distance(previous, first, last, share));
    }
    if (key === start || interpolation === 'step' || times[key] === times[key - 1]) continue;
    // An arc of up to a quarter turn is at most 1.12 times as long as its chord.
    const bend =
      (isCubic ? curvature(track, key - 1, size) : 0) +
      (isRotation ? (1.12 * distance(value, previous)) ** 2 : 0);
    const covered = Math.max(Math.min(times[key], to) - Math.max(times[key - 1], from), 0);
    between = Math.max(between, (bend * (covered / (times[key] - times[key - 1])) ** 2) / 8);
  }
  return atKeys + between;
}

/** Of a translation, or of the matrix that a rotation, angle or scale stands for, between two 32-bit times. */
export function trackVariation(track: Track, from: number, to: number): Variation {
  for (let i = 0; i < 4; i++) first[i] = last[i] = 0;
  sampleTrack(track, from, first);
  sampleTrack(track, to, last);
  if (track.property === 'rotation') align(last, track);
  const change = distance(first, last);
  const error = chordError(track, from, to);
  if (track.property === 'rotation') return product({ size: 1, change, error }, { size: 1, change, error });
  if (track.property === 'angle') {
    const turn = (change * Math.PI) / 180;
    return { size: 1, change: turn, error: (error * Math.PI) / 180 + turn ** 2 / 8 };
  }
  let largest = Math.sqrt(Math.max(dot(first, first), dot(last, last)));
  if (track.property === 'scale') {
    largest = 0;
    for (let i = 0; i < 3; i++) largest = Math.max(largest, Math.abs(first[i]), Math.abs(last[i]));
  }
  return { size: largest + error, change, error };
}
