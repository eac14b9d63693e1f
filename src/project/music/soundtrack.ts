import type { Music } from '../project.ts';

/** Decoded music, as it lies under a stretch of playback. */
export interface Soundtrack extends Pick<Music, 'start' | 'volume'> {
  /** In the order of a WAV file. */
  readonly channels: readonly Float32Array[];
  readonly sampleRate: number;
  /** The second of the clip at which playback begins. */
  readonly from: number;
  /** The clip's. The music is resampled to it, and so changes pitch. */
  readonly speed: number;
}

const SHARED = Math.SQRT1_2;

/** For the left and the right speaker, the weight of each channel: Web Audio's rules, so that it sounds as in the studio. */
// biome-ignore format: a layout a line
const DOWNMIX: Record<number, number[][]> = {
  1: [[1], [1]],
  4: [[0.5, 0, 0.5], [0, 0.5, 0, 0.5]],
  6: [[1, 0, SHARED, 0, SHARED], [0, 1, SHARED, 0, 0, SHARED]],
};
const STEREO = [[1], [0, 1]];

/** `count` samples of playback from the `first` on: all of the left, then all of the right. Silent outside the music. */
export function mixStereo(track: Soundtrack, first: number, count: number): Float32Array<ArrayBuffer> {
  const { channels, sampleRate, speed, volume } = track;
  // A whole sample, so that at the usual speed the music is copied and not smoothed.
  const origin = Math.round((track.from - track.start) * sampleRate);
  const mixed = new Float32Array(2 * count);
  for (const [side, weights] of (DOWNMIX[channels.length] ?? STEREO).entries()) {
    for (const [channel, weight] of weights.entries()) {
      const samples = channels[channel];
      const read = (index: number): number => (index >= 0 && index < samples.length ? samples[index] : 0);
      for (let i = 0; weight > 0 && i < count; i++) {
        const place = origin + (first + i) * speed;
        const before = Math.floor(place);
        const value = read(before) + (place - before) * (read(before + 1) - read(before));
        mixed[side * count + i] += volume * weight * value;
      }
    }
  }
  return mixed;
}
