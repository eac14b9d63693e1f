import { type AudioCodec, canEncodeAudio, canEncodeVideo, Quality, type VideoCodec } from 'mediabunny';
import type { Size } from '../shoot/take.ts';

export interface VideoFormat {
  readonly title: string;
  readonly extension: 'mp4' | 'webm';
  readonly video: VideoCodec;
  readonly audio: AudioCodec;
  /** What to know before choosing it. */
  readonly caveat?: string;
}

export interface VideoNeeds extends Size {
  readonly quality: 'medium' | 'high' | 'very-high';
  /** Of the sound, which is stereo. Without it the video is silent. */
  readonly sampleRate?: number;
}

/** Those that play in most places come first. */
const FORMATS: readonly VideoFormat[] = [
  { title: 'MP4', extension: 'mp4', video: 'avc', audio: 'aac' },
  { title: 'WebM', extension: 'webm', video: 'vp9', audio: 'opus' },
  {
    title: 'MP4 with Opus sound',
    extension: 'mp4',
    video: 'avc',
    audio: 'opus',
    caveat:
      'This browser cannot encode AAC, the usual sound of an MP4. Some players, such as QuickTime, may stay silent.',
  },
];

export const SOUND_QUALITY = new Quality({ bitrate: 192_000 });

/** The best that this browser can encode for each kind of file. */
export async function findVideoFormats(needs: VideoNeeds): Promise<VideoFormat[]> {
  const { width, height, quality, sampleRate } = needs;
  const found: VideoFormat[] = [];
  for (const format of FORMATS) {
    const canEncode =
      !found.some(({ extension }) => extension === format.extension) &&
      (await canEncodeVideo(format.video, { width, height, quality: new Quality(quality) })) &&
      (!sampleRate ||
        (await canEncodeAudio(format.audio, { numberOfChannels: 2, sampleRate, quality: SOUND_QUALITY })));
    if (canEncode) found.push(format);
  }
  return found;
}
