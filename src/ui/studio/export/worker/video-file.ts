import {
  AudioSample,
  AudioSampleSource,
  BufferTarget,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
} from 'mediabunny';
import type { Backdrop } from '../../../../project/project.ts';
import { prepareBackdrop } from './backdrop.ts';
import { COLOR_SPACE, toYuv } from './to-yuv.ts';
import { chooseVideoFormat, SOUND_QUALITY, type VideoFormat, type VideoNeeds } from './video-formats.ts';

export interface VideoSetup extends VideoNeeds {
  /** Frames a second. */
  readonly rate: number;
  readonly backdrop: Backdrop;
}

export interface VideoFile {
  /** The next frame and the sound that goes with it, left then right. Resolves when there is room for more. */
  add(image: ImageData, sound?: Float32Array): Promise<void>;
  finish(): Promise<{ file: Blob; format: VideoFormat }>;
}

export async function startVideoFile(setup: VideoSetup): Promise<VideoFile> {
  const { width, height, rate, bitrate, sampleRate } = setup;
  const { format } = await chooseVideoFormat(setup);
  const layOver = await prepareBackdrop(setup.backdrop, setup);
  const output = new Output({
    format: format.extension === 'mp4' ? new Mp4OutputFormat() : new WebMOutputFormat(),
    target: new BufferTarget(),
  });
  const pictures = new VideoSampleSource({ codec: format.video, quality: new Quality({ bitrate }) });
  const sounds = new AudioSampleSource({ codec: format.audio, quality: SOUND_QUALITY });
  output.addVideoTrack(pictures, { frameRate: rate });
  if (sampleRate) output.addAudioTrack(sounds);
  await output.start();

  const planes = new Uint8Array(1.5 * width * height);
  let [frames, samples] = [0, 0];
  return {
    async add(image, sound) {
      const picture = new VideoSample(toYuv(layOver(image), planes), {
        format: 'I420',
        codedWidth: width,
        codedHeight: height,
        colorSpace: COLOR_SPACE,
        timestamp: frames++ / rate,
        duration: 1 / rate,
      });
      await pictures.add(picture).finally(() => picture.close());
      if (!sound || !sampleRate) return;
      const timestamp = samples / sampleRate;
      const piece = new AudioSample({
        data: sound,
        format: 'f32-planar',
        numberOfChannels: 2,
        sampleRate,
        timestamp,
      });
      samples += piece.numberOfFrames;
      await sounds.add(piece).finally(() => piece.close());
    },
    async finish() {
      await output.finalize();
      const file = new Blob([output.target.buffer as ArrayBuffer], { type: output.format.mimeType });
      return { file, format };
    },
  };
}
