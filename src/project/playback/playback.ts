import type { Music, ProjectClip } from '../project.ts';

export type Range = readonly [start: number, end: number];

/** In seconds. Less than this cannot be played. */
export const SHORTEST_RANGE = 0.01;

/** One stretch of playback, timed by the real seconds since it began. */
export interface Playback {
  /** The second of the clip at which it begins, within the range. */
  readonly from: number;
  readonly range: Range;
  readonly speed: number;
  readonly repeats: boolean;
}

/** A piece of the music, which sounds from `at` real seconds. `offset` and `length` are seconds of the file. */
export interface Cue {
  readonly at: number;
  readonly offset: number;
  readonly length: number;
}

export const rangeOf = ({ loop, duration }: ProjectClip): Range => loop ?? [0, duration];

/** From the playhead; or from the start of the range, if the playhead is outside it or at its end. */
export function playbackFrom(range: Range, playhead: number, speed: number, repeats: boolean): Playback {
  const isInside = playhead >= range[0] && playhead < range[1] - 1e-4;
  return { from: isInside ? playhead : range[0], range, speed, repeats };
}

/** The second of the clip. Without repeats, it comes to rest on the end of the range. */
export function timeAt({ from, range: [start, end], speed, repeats }: Playback, elapsed: number): number {
  const time = from + elapsed * speed;
  if (time < end) return time;
  return repeats ? start + ((time - start) % (end - start)) : end;
}

/** The real second at which a pass through the range begins. Pass 0 is the one from `from`. */
export function passStart({ from, range: [start, end], speed, repeats }: Playback, pass: number): number {
  if (pass === 0) return 0;
  return repeats ? (start - from + pass * (end - start)) / speed : Infinity;
}

/** What sounds during a pass, of music that lasts `seconds`. Undefined if the pass is silent. */
export function cueOf(
  playback: Playback,
  pass: number,
  music: Pick<Music, 'start'>,
  seconds: number,
): Cue | undefined {
  const { from, range, speed } = playback;
  const opening = pass === 0 ? from : range[0];
  const start = Math.max(opening, music.start);
  const length = Math.min(range[1], music.start + seconds) - start;
  if (length <= 0) return undefined;
  return { at: passStart(playback, pass) + (start - opening) / speed, offset: start - music.start, length };
}
