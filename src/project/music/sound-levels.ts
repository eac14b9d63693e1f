import { inSlices, timeSlicer } from '../../rig/threads/time-slice.ts';

/** Samples that one level stands for: under 3 ms at 48 kHz. */
const SAMPLES_PER_LEVEL = 128;

/** A sound's outline, over all its channels: the greatest sample of each stretch, and its mean square. */
export interface SoundLevels {
  readonly peaks: Float32Array;
  readonly powers: Float32Array;
  /** The greatest of all. */
  readonly loudest: number;
}

export async function measureLevels(channels: readonly Float32Array[]): Promise<SoundLevels> {
  const peaks = new Float32Array(Math.ceil(channels[0].length / SAMPLES_PER_LEVEL));
  const powers = new Float32Array(peaks.length);
  let loudest = 0;
  const measure = (from: number, to: number): void => {
    for (const samples of channels) {
      for (let level = from; level < to; level++) {
        const first = level * SAMPLES_PER_LEVEL;
        const end = Math.min(first + SAMPLES_PER_LEVEL, samples.length);
        let greatest = 0;
        let sum = 0;
        for (let i = first; i < end; i++) {
          const square = samples[i] * samples[i];
          if (square > greatest) greatest = square;
          sum += square;
        }
        peaks[level] = Math.max(peaks[level], Math.sqrt(greatest));
        powers[level] += sum / (end - first) / channels.length;
        loudest = Math.max(loudest, peaks[level]);
      }
    }
  };
  await inSlices(peaks.length, measure, timeSlicer(), 1024);
  return { peaks, powers, loudest };
}

/** The peak and the root mean square between two samples. Both are 0 outside the sound. */
export function levelBetween({ peaks, powers }: SoundLevels, start: number, end: number): [number, number] {
  const first = Math.max(Math.floor(start / SAMPLES_PER_LEVEL), 0);
  const after = Math.min(Math.ceil(end / SAMPLES_PER_LEVEL), peaks.length);
  let [peak, sum] = [0, 0];
  for (let level = first; level < after; level++) {
    peak = Math.max(peak, peaks[level]);
    sum += powers[level];
  }
  return [peak, after > first ? Math.sqrt(sum / (after - first)) : 0];
}
