import type { Track } from '../clip.ts';
import { RigstageError } from '../error.ts';
import type { Curve } from './curves.ts';
import { keyBefore } from './sample-track.ts';

const MAX_SAMPLES = 4_000_000;

export function checkSampleCount(count: number): void {
  if (count <= MAX_SAMPLES) return;
  throw new RigstageError(
    'too-large',
    `A joint's motion needs more than ${MAX_SAMPLES.toLocaleString('en')} samples. Shorten the clip, or look for an angle that is far too large.`,
  );
}

/** The 32-bit float just below a positive one. */
export function justBefore(time: number): number {
  return Math.fround(time * (1 - 2 ** -24));
}

/** No less than the degrees a second at which an angle track turns between the keys around `time`. */
function topSpeed({ property, interpolation, times, values }: Track, time: number): number {
  if (property !== 'angle' || interpolation === 'step') return 0;
  const key = keyBefore(times, time);
  if (time < times[0] || key === times.length - 1) return 0;
  const span = times[key + 1] - times[key];
  if (interpolation === 'linear') return Math.abs(values[key + 1] - values[key]) / span;
  const at = 3 * key;
  return (
    (1.5 * Math.abs(values[at + 4] - values[at + 1])) / span +
    Math.abs(values[at + 2]) +
    Math.abs(values[at + 3])
  );
}

/**
 * Rising 32-bit times from 0 to `duration`, between which the curve has no key or jump, and its angle tracks
 * turn by at most `degrees` in all. So no spin can hide between two of them.
 */
export function curveTimes({ tracks }: Pick<Curve, 'tracks'>, duration: number, degrees: number): number[] {
  const end = Math.fround(duration);
  const mixesSteps = tracks.some(({ interpolation }) => interpolation !== 'step');
  const breaks = new Set([0, end]);
  for (const { interpolation, times } of tracks) {
    times.forEach((time, key) => {
      if (time <= 0 || time > end) return;
      breaks.add(time);
      if (mixesSteps && key > 0 && (interpolation === 'step' || time === times[key - 1]))
        breaks.add(justBefore(time));
    });
  }
  const sorted = Float32Array.from(breaks).sort();
  const times = [0];
  for (let i = 1; i < sorted.length; i++) {
    const [from, span] = [sorted[i - 1], sorted[i] - sorted[i - 1]];
    const speed = tracks.reduce((sum, track) => sum + topSpeed(track, from), 0);
    const pieces = Math.max(Math.ceil((speed * span) / degrees), 1);
    checkSampleCount(times.length + pieces);
    for (let piece = 1; piece <= pieces; piece++) {
      const time = piece === pieces ? sorted[i] : Math.fround(from + (span * piece) / pieces);
      if (time > times[times.length - 1]) times.push(time);
    }
  }
  return times;
}
