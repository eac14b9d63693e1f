import { expect } from 'vitest';
import { expectNear } from './near.ts';

/** The sRGB byte for an amount of light, by IEC 61966-2-1. */
export const encode = (light) =>
  255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * Math.min(light, 1) ** (1 / 2.4) - 0.055);

/** The light for an sRGB value from 0 to 1. */
export const decode = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

export function pixel({ data, width, height }, x = width / 2, y = height / 2) {
  const at = 4 * (Math.floor(y) * width + Math.floor(x));
  return [...data.subarray(at, at + 4)];
}

export const reds = ({ data }) => data.filter((_, at) => at % 4 === 0);

/** How many pixels' worth is white, on black. */
export const coverage = (values) => values.reduce((sum, value) => sum + value, 0) / 255;

/** The share of pixels in which some channel differs by more than `most`. */
export function shareDiffering(a, b, most = 8) {
  expect([a.width, a.height]).toEqual([b.width, b.height]);
  let count = 0;
  for (let at = 0; at < a.data.length; at += 4) {
    count += [0, 1, 2, 3].some((channel) => Math.abs(a.data[at + channel] - b.data[at + channel]) > most);
  }
  return count / (a.width * a.height);
}

/** Encodes a picture that is `paint(x, y)`, RGBA in bytes, and lays it on the first UVs. */
export async function texture([width, height], paint, { type = 'image/png', ...more } = {}) {
  const image = new ImageData(width, height);
  for (let at = 0; at < width * height; at++)
    image.data.set(paint(at % width, Math.floor(at / width)), 4 * at);
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  const blob = await canvas.convertToBlob({ type, quality: 1 });
  expect(blob.type).toBe(type);
  const picture = { name: type, bytes: new Uint8Array(await blob.arrayBuffer()) };
  return { picture, uvSet: 0, wrap: ['repeat', 'repeat'], magnify: 'nearest', ...more };
}

/** Checks the pixel at (x, y), or the middle one, against sRGB bytes. */
export function expectPixel(image, bytes, x, y) {
  expectNear(pixel(image, x, y), bytes, 1.5, `pixel ${x ?? 'middle'}, ${y ?? 'middle'}`);
}

/** The same, for amounts of linear light. */
export const expectLight = (image, light, x, y) => expectPixel(image, light.map(encode), x, y);
export const grey = (value) => [value, value, value];

/** The left, top, right and bottom edges of what is drawn. */
export function outline(image) {
  const lit = [...reds(image).entries()].filter(([, red]) => red > 127).map(([at]) => at);
  const [xs, ys] = [lit.map((at) => at % image.width), lit.map((at) => Math.floor(at / image.width))];
  return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
}
