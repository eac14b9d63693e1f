/** Linear light, three floats a pixel, top row first. */
export interface FloatPicture {
  readonly width: number;
  readonly height: number;
  readonly rgb: Float32Array;
}

export const createFloatPicture = (width: number, height: number): FloatPicture => ({
  width,
  height,
  rgb: new Float32Array(3 * width * height),
});

/** Adds `weight` times the light at a place to `sum`. The place is in pixels, and `wraps` joins the left and right edges. */
export function addBilinear(
  sum: Float64Array,
  { width, height, rgb }: FloatPicture,
  x: number,
  y: number,
  weight: number,
  wraps: boolean,
): void {
  const across = wraps ? x - 0.5 + width : Math.min(Math.max(x - 0.5, 0), width - 1);
  const down = Math.min(Math.max(y - 0.5, 0), height - 1);
  const column = across | 0;
  const row = down | 0;
  const right = across - column;
  const lower = weight * (down - row);
  const first = 3 * (column % width);
  const second = 3 * ((column + 1) % width);
  const top = 3 * width * row;
  const bottom = 3 * width * Math.min(row + 1, height - 1);
  for (let channel = 0; channel < 3; channel++) {
    const above = rgb[top + first + channel] * (1 - right) + rgb[top + second + channel] * right;
    const below = rgb[bottom + first + channel] * (1 - right) + rgb[bottom + second + channel] * right;
    sum[channel] += (weight - lower) * above + lower * below;
  }
}

/** The means of squares of two pixels a side. */
export function halved(picture: FloatPicture): FloatPicture {
  const half = createFloatPicture(Math.ceil(picture.width / 2), Math.ceil(picture.height / 2));
  const [stepX, stepY] = [picture.width / half.width, picture.height / half.height];
  const sum = new Float64Array(3);
  for (let y = 0, at = 0; y < half.height; y++) {
    for (let x = 0; x < half.width; x++) {
      addBilinear(sum.fill(0), picture, (x + 0.5) * stepX, (y + 0.5) * stepY, 1, false);
      for (let channel = 0; channel < 3; channel++) half.rgb[at++] = sum[channel];
    }
  }
  return half;
}

/** The most that RGB9E5 holds. */
const BRIGHTEST = (511 / 512) * 2 ** 16;
/** For each exponent of RGB9E5, what turns a channel into its mantissa. */
const TO_MANTISSA = Float64Array.from({ length: 32 }, (_, exponent) => 2 ** (24 - exponent));

/** The pictures' pixels in turn, as three mantissas of 9 bits with one exponent of 5. Both APIs can filter that. */
export function toRgb9e5(pictures: readonly FloatPicture[]): Uint32Array<ArrayBuffer> {
  const words = new Uint32Array(pictures.reduce((sum, { rgb }) => sum + rgb.length / 3, 0));
  let next = 0;
  for (const { rgb } of pictures) {
    for (let at = 0; at < rgb.length; at += 3) {
      const red = Math.min(rgb[at], BRIGHTEST);
      const green = Math.min(rgb[at + 1], BRIGHTEST);
      const blue = Math.min(rgb[at + 2], BRIGHTEST);
      const peak = Math.max(red, green, blue);
      let exponent = 32 - Math.clz32(peak * 2 ** 15);
      if (peak * TO_MANTISSA[exponent] >= 511.5) exponent++;
      const scale = TO_MANTISSA[exponent];
      words[next++] =
        (red * scale + 0.5) | ((green * scale + 0.5) << 9) | ((blue * scale + 0.5) << 18) | (exponent << 27);
    }
  }
  return words;
}
