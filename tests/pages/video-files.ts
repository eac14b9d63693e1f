import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';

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

/** What the container says. */
export async function surveyVideo(bytes) {
  const input = new Input({ source: new BufferSource(bytes), formats: ALL_FORMATS });
  const [video, audio] = [await input.getPrimaryVideoTrack(), await input.getPrimaryAudioTrack()];
  return {
    codecs: [video.codec, audio?.codec],
    frames: (await video.computePacketStats()).packetCount,
    seconds: await video.computeDuration(),
  };
}

/** Plays a video in the page's own player, and gives the picture at each of `times`. */
export async function decodeFrames(page, bytes, times) {
  const { width, height, frames } = await page.evaluate(
    async ([bytes, times]) => {
      const video = document.createElement('video');
      const heard = (name) => new Promise((resolve) => video.addEventListener(name, resolve));
      video.src = URL.createObjectURL(new Blob([bytes]));
      await heard('loadeddata');
      const { videoWidth: width, videoHeight: height } = video;
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      const frames = [];
      for (const time of times) {
        video.currentTime = time;
        await heard('seeked');
        context.drawImage(video, 0, 0);
        frames.push(context.getImageData(0, 0, width, height).data);
      }
      return { width, height, frames };
    },
    [new Uint8Array(bytes), times],
  );
  return frames.map((data) => ({ width, height, data }));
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
