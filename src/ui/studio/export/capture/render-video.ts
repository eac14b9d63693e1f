import { mixStereo, type Soundtrack } from '../../../../project/music/soundtrack.ts';
import { countFrames, type FrameRange, timeOfFrame } from '../../../../project/playback/video-frames.ts';
import { channelsOf, decodeMusic } from '../../timeline/music/decode-music.ts';
import { transferPixels } from '../worker/pixels.ts';
import type { VideoFile, VideoSetup } from '../worker/video-file.ts';
import { withWorker } from '../worker/with-worker.ts';
import type { ExportScene } from './export-scene.ts';
import { type Capture, withRenderer } from './with-renderer.ts';

export interface VideoOptions extends Pick<VideoSetup, 'extension' | 'bitrate'> {
  readonly frameRange: FrameRange;
  readonly hasMusic: boolean;
}

async function soundtrackOf(
  { project: { music }, clip }: ExportScene,
  frameRange: FrameRange,
): Promise<Soundtrack | undefined> {
  if (!music) return undefined;
  const sound = await decodeMusic(music.file);

  return {
    ...music,
    channels: channelsOf(sound),
    sampleRate: sound.sampleRate,
    from: frameRange.span[0],
    speed: clip.speed,
  };
}

/** One worker draws the frames, and another encodes them. The page only hands them over, without a copy. */
export async function renderVideo(
  capture: Capture,
  { frameRange, extension, bitrate, hasMusic }: VideoOptions,
  onFrame: (done: number, count: number) => void,
): ReturnType<VideoFile['finish']> {
  const { clip, width, height, project } = capture.scene;
  const { rate } = frameRange;
  const count = countFrames(frameRange, clip);
  const track = hasMusic ? await soundtrackOf(capture.scene, frameRange) : undefined;
  const soundOf = (frame: number): Float32Array | undefined => {
    if (!track) return undefined;
    const [first, end] = [frame, frame + 1].map((edge) => Math.round((edge * track.sampleRate) / rate));
    return mixStereo(track, first, end - first);
  };
  const setup = { extension, bitrate, width, height, rate, sampleRate: track?.sampleRate };

  return withRenderer(capture, (draw) =>
    withWorker(capture.signal, async (worker) => {
      let encoding = worker.startVideo({ ...setup, backdrop: project.backdrop });
      for (let frame = 0; frame < count; frame++) {
        const [image] = await Promise.all([draw(timeOfFrame(frameRange, clip, frame)), encoding]);
        encoding = worker.addFrame(transferPixels(image), soundOf(frame));
        onFrame(frame + 1, count);
      }
      await encoding;
      return worker.finishVideo();
    }),
  );
}
