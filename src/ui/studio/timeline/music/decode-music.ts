import type { Music } from '../../../../project/project.ts';
import { RigstageError } from '../../../../rig/error.ts';
import { memoize } from '../../../../rig/memoize.ts';

/** Samples a second: the one rate that both AAC and Opus encoders take. */
const SAMPLE_RATE = 48_000;

/** The samples of a sound file, decoded once and shared: do not write to them. It needs no gesture from the user. */
export const decodeMusic = memoize(async ({ name, bytes }: Music['file']): Promise<AudioBuffer> => {
  try {
    // Decoding takes the buffer away, so it gets a copy.
    return await new OfflineAudioContext(1, 1, SAMPLE_RATE).decodeAudioData(bytes.slice().buffer);
  } catch (cause) {
    throw new RigstageError(
      'invalid-file',
      `${name} is damaged, or is not a kind of sound that this browser can decode. Save it as MP3 or WAV, and add it again.`,
      { cause },
    );
  }
});
