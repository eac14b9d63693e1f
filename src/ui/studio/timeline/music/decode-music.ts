import type { Music } from '../../../../project/project.ts';
import { RigstageError } from '../../../../rig/error.ts';

/** Samples a second: the one rate that both AAC and Opus encoders take. */
const SAMPLE_RATE = 48_000;

async function decode({ name, bytes }: Music['file']): Promise<AudioBuffer> {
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
}

/** Samples take ten times the room of their file, which undo may keep for long. So they last only while they are in use. */
const decoded = new WeakMap<Music['file'], WeakRef<AudioBuffer>>();

/** The samples of a sound file, which are shared: do not write to them. It needs no gesture from the user. */
export async function decodeMusic(file: Music['file']): Promise<AudioBuffer> {
  const sound = decoded.get(file)?.deref() ?? (await decode(file));
  decoded.set(file, new WeakRef(sound));
  return sound;
}

export function channelsOf(sound: AudioBuffer): Float32Array[] {
  return Array.from({ length: sound.numberOfChannels }, (_, channel) => sound.getChannelData(channel));
}
