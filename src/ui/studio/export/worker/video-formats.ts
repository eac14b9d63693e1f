import { type AudioCodec, canEncodeAudio, canEncodeVideo, Quality, type VideoCodec } from 'mediabunny';
import { RigstageError } from '../../../../rig/error.ts';
import type { Size } from '../capture/export-scene.ts';

export interface VideoFormat {
  readonly title: string;
  readonly extension: 'mp4' | 'webm';
  readonly video: VideoCodec;
  readonly audio: AudioCodec;
  /** What to know before choosing it. */
  readonly caveats?: readonly string[];
}

export interface VideoNeeds extends Size {
  /** Of the pictures, in bits a second. */
  readonly bitrate: number;
  /** Of the sound, which is stereo. Without it the video is silent. */
  readonly sampleRate?: number;
  /** The kind of file that the user would rather have. */
  readonly extension?: VideoFormat['extension'];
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
    caveats: ['This browser cannot encode AAC, the usual sound of an MP4. Some players may stay silent.'],
  },
];

export const SOUND_QUALITY = new Quality({ bitrate: 192_000 });

export interface VideoChoice {
  /** The best that this browser can encode for each kind of file. */
  readonly formats: readonly VideoFormat[];
  readonly format: VideoFormat;
}

/** Throws if there is none. */
export async function chooseVideoFormat(needs: VideoNeeds): Promise<VideoChoice> {
  const { width, height, bitrate, sampleRate } = needs;
  const found: VideoFormat[] = [];
  for (const format of FORMATS) {
    const canEncode =
      !found.some(({ extension }) => extension === format.extension) &&
      (await canEncodeVideo(format.video, { width, height, quality: new Quality({ bitrate }) })) &&
      (!sampleRate ||
        (await canEncodeAudio(format.audio, { numberOfChannels: 2, sampleRate, quality: SOUND_QUALITY })));
    if (canEncode) found.push(format);
  }
  if (found.length === 0) {
    const cause = isSecureContext
      ? `This browser cannot encode such a video at ${width} × ${height}. Try a smaller size, no music, or another browser.`
      : 'Browsers encode video only for pages on HTTPS or localhost. Open the studio from such an address.';
    throw new RigstageError('unsupported', cause);
  }
  return { formats: found, format: found.find(({ extension }) => extension === needs.extension) ?? found[0] };
}
