import { expect, test } from 'vitest';
import { comparePictures, coveredArea, worstSimilarity } from '../../src/engine/detail/picture-test.ts';

const BLACK = [0, 0, 0] as const;
const C1 = 6.5025;
const C2 = 58.5225;

/** `shade` gives a grey level, or red, green and blue. */
function paint(width, height, shade) {
  const data = new Uint8Array(4 * width * height);
  for (let at = 0; at < width * height; at++) {
    const color = shade(at % width, Math.floor(at / width));
    data.set([...(Array.isArray(color) ? color : [color, color, color]), 255], 4 * at);
  }
  return { width, height, data };
}

const compare = (width, height, shade, reference) =>
  comparePictures(paint(width, height, shade), paint(width, height, reference), BLACK);

test('a pixel is covered when any channel is more than rounding away from the background', () => {
  const colors = [
    [10, 20, 30],
    [12, 18, 30],
    [10, 20, 33],
    [7, 20, 30],
  ];
  expect(
    coveredArea(
      paint(4, 1, (x) => colors[x]),
      [10, 20, 30],
    ),
  ).toBe(2);
});

test('a picture matches itself', () => {
  const shade = (x, y) => 7 * x + y;
  expect(compare(16, 16, shade, shade)).toEqual({ areaChange: 0, ssim: expect.closeTo(1, 9), passes: true });
});

test('flat blocks differ by their means alone', () => {
  const { ssim, passes } = compare(
    8,
    8,
    () => 50,
    () => 100,
  );
  expect(ssim).toBeCloseTo((2 * 50 * 100 + C1) / (50 ** 2 + 100 ** 2 + C1), 9);
  expect(passes).toBe(false);
});

test('stripes against their mean differ by their variance alone', () => {
  expect(
    compare(
      8,
      8,
      () => 100,
      (x) => (x % 2 ? 110 : 90),
    ).ssim,
  ).toBeCloseTo(C2 / (100 + C2), 9);
});

test('swapped stripes have a negative covariance', () => {
  const { ssim } = compare(
    8,
    8,
    (x) => (x % 2 ? 90 : 110),
    (x) => (x % 2 ? 110 : 90),
  );
  expect(ssim).toBeCloseTo((-200 + C2) / (200 + C2), 9);
});

test('colours are weighed as luma', () => {
  const { ssim } = compare(
    8,
    8,
    () => [100, 0, 0],
    () => [0, 100, 0],
  );
  expect(ssim).toBeCloseTo((2 * 29.9 * 58.7 + C1) / (29.9 ** 2 + 58.7 ** 2 + C1), 9);
});

test('empty blocks do not dilute the mean, and a block touched in only one picture counts', () => {
  const { ssim, areaChange } = compare(
    800,
    8,
    (x) => (x < 16 ? 100 : 0),
    (x) => (x < 8 ? 100 : 0),
  );
  expect(ssim).toBeCloseTo((1 + C1 / (100 ** 2 + C1)) / 2, 9);
  expect(areaChange).toBe(1);
});

test('a block cut off by the edge uses the pixels that it has', () => {
  const { ssim } = compare(
    10,
    3,
    (x) => (x < 8 ? 0 : 50),
    (x) => (x < 8 ? 0 : 100),
  );
  expect(ssim).toBeCloseTo((10000 + C1) / (12500 + C1), 9);
});

test.each([
  [97, true],
  [96, false],
  [103, true],
  [104, false],
])('covering %i pixels for 100 passes: %s', (pixels, passes) => {
  // So faint that SSIM cannot be what decides.
  const faint = (count) => (x, y) => (8 * y + x < count ? [0, 0, 3] : 0);
  const likeness = compare(8, 16, faint(pixels), faint(100));
  expect(likeness.ssim).toBeGreaterThan(0.99);
  expect(likeness).toMatchObject({ areaChange: (pixels - 100) / 100, passes });
});

test('SSIM passes from 0.97', () => {
  // 2·79·100 / (79² + 100²) is 0.9728, and with 77 it is 0.9668.
  expect(
    compare(
      8,
      8,
      () => 79,
      () => 100,
    ).passes,
  ).toBe(true);
  expect(
    compare(
      8,
      8,
      () => 77,
      () => 100,
    ).passes,
  ).toBe(false);
});

test('two empty pictures fail', () => {
  expect(
    compare(
      8,
      8,
      () => 0,
      () => 0,
    ).passes,
  ).toBe(false);
});

test('pictures of different sizes are refused', () => {
  expect(() =>
    comparePictures(
      paint(8, 4, () => 9),
      paint(4, 8, () => 9),
      BLACK,
    ),
  ).toThrow('differ in size');
});

test('several views are as good as the worst of each measure', () => {
  const views = [
    { areaChange: -0.04, ssim: 0.99, passes: false },
    { areaChange: 0.02, ssim: 0.98, passes: true },
  ];
  expect(worstSimilarity(views)).toEqual({ areaChange: -0.04, ssim: 0.98, passes: false });
});
