import type { GltfData } from './gltf-data.ts';

export interface Clip {
  readonly name: string;
  /** Seconds, counted from 0 wherever the first key is. */
  readonly duration: number;
  /** At most one for each joint and property, except for angle tracks. */
  readonly tracks: readonly Track[];
  /** Its extras. */
  readonly gltf?: GltfData;
}

export type Interpolation = 'step' | 'linear' | 'cubic';

/** A curve. Before its first key and after its last, it holds that key's value. */
export interface Keys {
  readonly interpolation: Interpolation;
  /** Seconds, at least one, never decreasing. */
  readonly times: Float32Array;
  /** A value a key; for `'cubic'`, three: the slope coming in, the value, the slope going out (per second). */
  readonly values: Float32Array;
}

/**
 * Replaces a property of a joint. A value is xyz for translation and scale, a quaternion for rotation
 * (which takes the short way between keys), and a number for each morph target for weights.
 */
export interface PropertyTrack extends Keys {
  readonly joint: number;
  readonly property: 'translation' | 'rotation' | 'scale' | 'weights';
}

/**
 * Turns a joint about an axis by unbounded degrees: 0 to 720 is two turns. A joint's angle tracks apply
 * in order after its rotation, each about its axis as the earlier ones left it: rotation · first · second.
 */
export interface AngleTrack extends Keys {
  readonly joint: number;
  readonly property: 'angle';
  /** Of any length but 0. */
  readonly axis: readonly [x: number, y: number, z: number];
}

export type Track = PropertyTrack | AngleTrack;

/** How many numbers make one value of the curve. */
export function valueSize({ interpolation, times, values }: Keys): number {
  return values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
}

/** Where in a clip a playhead that has run for `time` seconds stands. */
export function clipTime(duration: number, time: number, loop: boolean): number {
  if (!loop || duration === 0) return Math.min(Math.max(time, 0), duration);
  return time - Math.floor(time / duration) * duration;
}
