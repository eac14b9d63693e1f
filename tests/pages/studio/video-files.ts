import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';

/** A stereo WAV at 44.1 kHz with a steady tone on each side, at half the full height. */
export function toneWav(seconds, leftHertz, rightHertz) {
  const rate = 44_100;
  const samples = Int16Array.from({ length: 2 * seconds * rate }, (_, i) =>
    Math.round(16_384 * Math.sin((2 * Math.PI * (i % 2 ? rightHertz : leftHertz) * (i >> 1)) / rate)),
  );
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  return Buffer.concat([
    Buffer.from('RIFF'),
    words(36 + samples.byteLength),
    Buffer.from('WAVEfmt '),
    words(16, 1 | (2 << 16), rate, 4 * rate, 4 | (16 << 16)),
    Buffer.from('data'),
    words(samples.byteLength),
    Buffer.from(samples.buffer),
  ]);
}

/** What the container says, and every frame as the browser decodes it. */
export async function decodeVideo(page, bytes) {
  const input = new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS });
  const [video, audio] = [await input.getPrimaryVideoTrack(), await input.getPrimaryAudioTrack()];
  const chunks = [];
  for await (const { type, data, microsecondTimestamp } of new EncodedPacketSink(video).packets())
    chunks.push({ type, data: new Uint8Array(data), timestamp: microsecondTimestamp });
  const { description, ...config } = await video.getDecoderConfig();
  const frames = await page.evaluate(
    async ([config, chunks]) => {
      const frames = [];
      const output = (frame) => {
        const { displayWidth: width, displayHeight: height, timestamp } = frame;
        const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
        context.drawImage(frame, 0, 0);
        frame.close();
        frames.push({
          width,
          height,
          time: timestamp / 1e6,
          data: context.getImageData(0, 0, width, height).data,
        });
      };
      const decoder = new VideoDecoder({ output, error: console.error });
      decoder.configure(config);
      for (const chunk of chunks) decoder.decode(new EncodedVideoChunk(chunk));
      await decoder.flush();
      return frames;
    },
    [{ ...config, description: description && new Uint8Array(description) }, chunks],
  );
  return { codecs: [video.codec, audio?.codec], seconds: await video.computeDuration(), frames };
}

/** The left and the right samples, at 8 kHz. */
export function decodeSound(page, bytes) {
  return page.evaluate(async (bytes) => {
    const sound = await new OfflineAudioContext(2, 1, 8000).decodeAudioData(bytes.buffer);
    return [sound.getChannelData(0), sound.getChannelData(1)];
  }, new Uint8Array(bytes));
}

/** The height of one tone between two seconds of 8 kHz samples. */
export function heightOf(samples, hertz, from, to) {
  const heard = samples.subarray(8000 * from, 8000 * to);
  const along = (wave) =>
    heard.reduce((sum, value, i) => sum + value * wave((2 * Math.PI * hertz * i) / 8000), 0);
  return (2 * Math.hypot(along(Math.sin), along(Math.cos))) / heard.length;
}
