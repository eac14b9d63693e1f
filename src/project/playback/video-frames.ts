import { clipTime } from '../../rig/clip.ts';
import type { ProjectClip } from '../project.ts';

/** Seconds of a clip, which may reach past its end. */
export type Span = readonly [from: number, to: number];

/** Which moments of a clip become the frames of a video. */
export interface FrameRange {
  readonly span: Span;
  /** Frames a second. */
  readonly rate: number;
  /** Past its end, whether the clip starts again. Otherwise it holds its last pose. */
  readonly repeats: boolean;
}

/** Seconds of video. */
export const LONGEST_VIDEO = 3600;

/** As many as cover the span at the clip's speed. A key's time is 32-bit, and may overshoot a frame by a hair. */
export function countFrames({ span: [from, to], rate }: FrameRange, { speed }: ProjectClip): number {
  return Math.max(Math.ceil(((to - from) / speed) * rate * (1 - 1e-6)), 0);
}

/** The second of the clip that a frame shows. */
export function timeOfFrame({ span, rate, repeats }: FrameRange, clip: ProjectClip, frame: number): number {
  const time = span[0] + (frame * clip.speed) / rate;
  return repeats ? clipTime(clip.duration, time, true) : time;
}

/** The spans that a user is likely to want, by title. `musicEnd` is in seconds of the clip. */
export function usualSpans({ duration, loop }: ProjectClip, musicEnd = 0): [title: string, span: Span][] {
  const spans: [string, Span][] = [
    ['The whole clip', [0, duration]],
    ['The loop range', loop ?? [0, 0]],
    ['To the end of the music', [0, musicEnd]],
  ];
  return spans.filter(([, [from, to]]) => to > from);
}
