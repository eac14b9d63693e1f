import { BACKGROUND } from '../layout.ts';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Rows of rgba bytes, top row first. Colours are premultiplied by alpha, unless a function says otherwise. */
export interface Picture extends Size {
  readonly data: Uint8Array | Uint8ClampedArray;
}

/** The middle of a picture. */
export function crop(picture: Picture, { width, height }: Size): Picture {
  const [left, top] = [(picture.width - width) / 2, (picture.height - height) / 2];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let y = 0; y < height; y++) {
    const from = 4 * ((top + y) * picture.width + left);
    data.set(picture.data.subarray(from, from + 4 * width), 4 * y * width);
  }
  return { width, height, data };
}

/** Premultiplies a picture with straight alpha, such as `ImageData`, and averages squares of `factor` pixels a side. */
export function boxFilter(straight: Picture, factor: number): Picture {
  const [width, height] = [straight.width / factor, straight.height / factor];
  const source = straight.data;
  const sums = new Float32Array(4 * width * height);
  for (let y = 0, from = 0; y < straight.height; y++) {
    const row = Math.floor(y / factor) * width;
    for (let x = 0; x < straight.width; x++, from += 4) {
      if (source[from + 3] === 0) continue;
      const to = 4 * (row + Math.floor(x / factor));
      const weight = source[from + 3] / (255 * factor * factor);
      for (let channel = 0; channel < 3; channel++) sums[to + channel] += weight * source[from + channel];
      sums[to + 3] += weight * 255;
    }
  }
  return { width, height, data: new Uint8ClampedArray(sums) };
}

/** The opaque rgba bytes that a viewer would see. */
export function overBackground({ data }: Picture): Uint8ClampedArray<ArrayBuffer> {
  const shown = new Uint8ClampedArray(data.length).fill(255);
  for (let at = 0; at < data.length; at += 4) {
    for (let channel = 0; channel < 3; channel++)
      shown[at + channel] = data[at + channel] + BACKGROUND[channel] * (1 - data[at + 3] / 255);
  }
  return shown;
}

export function channelSum({ data }: Picture, channel: number): number {
  let sum = 0;
  for (let at = channel; at < data.length; at += 4) sum += data[at];
  return sum;
}

/** The sum of alpha, in pixels. */
export const coveredArea = (picture: Picture): number => channelSum(picture, 3) / 255;
