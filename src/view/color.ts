/** Red, green and blue from 0 to 1, in sRGB unless said otherwise. */
export type Rgb = readonly [red: number, green: number, blue: number];
export type Rgba = readonly [red: number, green: number, blue: number, alpha: number];

/** A CSS colour, or sRGB from 0 to 1. */
export type Color = string | Rgb;

/** Limits a colour channel, or a factor of one, to the range from 0 to `max`. */
export const clamp = (value: number, max = 1): number => Math.min(Math.max(value, 0), max);

export function toLinear([red, green, blue]: Rgb): Rgb {
  const decode = (c: number): number => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
  return [decode(red), decode(green), decode(blue)];
}

export function toSrgb([red, green, blue]: Rgb): Rgb {
  const encode = (c: number): number => (c <= 0.0031308 ? c * 12.92 : 1.055 * c ** (1 / 2.4) - 0.055);
  return [encode(red), encode(green), encode(blue)];
}

/** Its three bytes, with red the lowest. */
export function packColor(color: ArrayLike<number>, at = 0): number {
  const byte = (channel: number): number => Math.round(255 * clamp(color[at + channel]));
  return byte(0) | (byte(1) << 8) | (byte(2) << 16);
}
