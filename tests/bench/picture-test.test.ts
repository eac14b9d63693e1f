import { describe, expect, test } from 'vitest';
import { framesOf, HEIGHT, WIDTH } from '../../bench/layout.ts';
import { boxFilter, coveredArea, crop } from '../../bench/picture/picture.ts';
import {
  compareFlicker,
  compareStill,
  failuresOf,
  flickerOf,
  worstOf,
} from '../../bench/picture/picture-test.ts';
import { narrowed, windowsOf } from '../../bench/picture/windows.ts';
import { projectPoint } from '../../src/view/camera.ts';

const paint = (width, height, pixel) => ({
  width,
  height,
  data: new Uint8ClampedArray(
    Array.from({ length: width * height }, (_, i) => pixel(i % width, Math.floor(i / width))).flat(),
  ),
});
const CLEAR = [0, 0, 0, 0];
const grey = (value) => [value, value, value, 255];
const flat = (value) => paint(8, 32, () => grey(value));
const against = (reference, plain = reference) => ({ reference, plain });

test('the box filter weighs colours by their alpha', () => {
  const straight = paint(2, 2, (x, y) => (y > 0 ? [9, 9, 9, 0] : x > 0 ? [200, 0, 0, 255] : [0, 100, 0, 51]));
  expect([...boxFilter(straight, 2).data]).toEqual([50, 5, 0, 76]);
});

test('a crop is the middle, and the area is the sum of alpha', () => {
  const middle = crop(
    paint(4, 6, (x, y) => [x, y, 0, 51]),
    { width: 2, height: 2 },
  );
  expect([...middle.data]).toEqual([1, 2, 0, 51, 2, 2, 0, 51, 1, 3, 0, 51, 2, 3, 0, 51]);
  expect(coveredArea(middle)).toBeCloseTo(0.8);
});

describe('a still', () => {
  test('fails on area if it is a 16th fainter, and keeps its colour', () => {
    const measures = compareStill(
      paint(8, 32, () => [150, 150, 150, 225]),
      against(paint(8, 32, () => [160, 160, 160, 240])),
    );
    expect(measures).toMatchObject({ area: -1 / 16, colour: expect.closeTo(0) });
    expect(failuresOf(measures)).toEqual(['area']);
  });

  test.each([
    [104, []],
    [94, ['colour']],
  ])('with a green of %i for 100 fails on %j', (green, failures) => {
    const measures = compareStill(
      paint(8, 32, () => [100, green, 100, 255]),
      against(flat(100)),
    );
    expect(measures.colour).toBeCloseTo(green / 100 - 1);
    expect(failuresOf(measures)).toEqual(failures);
  });

  // With equal means and a flat reference, SSIM is C2 / (variance + C2), and C2 is 7.65 squared.
  const ssimOfStripes = (amplitude) => 58.5225 / (amplitude ** 2 + 58.5225);
  const striped = (amplitude) =>
    paint(8, 32, (x, y) => (y < 8 ? CLEAR : grey(100 + (y >= 24 ? (x % 2 ? amplitude : -amplitude) : 0))));

  test('fails on SSIM in one quarter alone, and has none where nothing is drawn', () => {
    const measures = compareStill(striped(2), against(striped(0)));
    expect(measures.ssim).toEqual([null, 0, 0, expect.closeTo(ssimOfStripes(2) - 1, 4)]);
    expect(failuresOf(measures)).toEqual(['ssim']);
  });

  test('of a peer is excused only a colour that full detail misses too', () => {
    const failures = (value, plain, isPeer) =>
      failuresOf(compareStill(flat(value), against(flat(100), flat(plain))), isPeer);
    expect(failures(87, 90, true)).toEqual([]);
    expect(failures(87, 90, false)).toEqual(['colour']);
    expect(failures(84, 90, true)).toEqual(['colour']);
    expect(failures(93, 96, true)).toEqual(['colour']);
  });

  test('passes if the plain frame is noisier', () => {
    const measures = compareStill(striped(2), against(striped(0), striped(5)));
    expect(measures.ssim[3]).toBeCloseTo(ssimOfStripes(2) - ssimOfStripes(5), 4);
    expect(failuresOf(measures)).toEqual([]);
  });

  test("in a window has the frame's quarters", () => {
    expect(compareStill(flat(9), against(flat(9)), 720).ssim).toEqual([null, 0, 0, null]);
  });

  test('proves nothing against an empty reference, or one of another size', () => {
    expect(() => compareStill(flat(9), against(paint(8, 32, () => CLEAR)))).toThrow('empty');
    expect(() => compareStill(flat(9), against(paint(8, 8, () => grey(9))))).toThrow('size');
  });
});

test('flicker is the change of the error, and not of the picture', () => {
  const references = [10, 50, 90].map(flat);
  expect(flickerOf([15, 55, 95].map(flat), references)).toBeCloseTo(0);
  expect(flickerOf([10, 54, 88].map(flat), references)).toBeCloseTo(5);
  const baselines = [10, 54, 90].map((value, frame) => against(references[frame], flat(value)));
  const flicker = compareFlicker([10, 54, 88].map(flat), baselines);
  expect(flicker).toBeCloseTo(0.25);
  expect(failuresOf({ area: 0, colour: 0, ssim: [], flicker })).toEqual(['flicker']);
  expect(failuresOf({ area: 0, colour: 0, ssim: [], flicker: -0.5 })).toEqual([]);
});

test('several stills are as bad as the worst in each measure', () => {
  const stills = [
    { area: 0.01, colour: -0.04, plainColour: 0, ssim: [null, -0.1, 0.2, null] },
    { area: -0.02, colour: 0.03, plainColour: 0, ssim: [null, 0, 0.1, 0.3] },
  ];
  expect(worstOf(stills)).toEqual({
    area: -0.02,
    colour: -0.04,
    plainColour: 0,
    ssim: [null, -0.1, 0.1, 0.3],
  });
});

test.each([
  ['whole', 1e3],
  ['whole', 1e9],
  ['eye', 5e6],
])('the windows of the %s view of %i triangles keep every point on its pixel', (name, triangles) => {
  const [{ camera }] = framesOf(name, 500, 7, 1);
  const point = [-3, 1, -8];
  const [x, y] = projectPoint(camera, point, WIDTH, HEIGHT);
  for (const { width, height } of Object.values(windowsOf(name, triangles))) {
    const [left, top] = [(WIDTH - width) / 2, (HEIGHT - height) / 2];
    expect([left % 8, top % 8]).toEqual([0, 0]);
    expect(projectPoint(narrowed(camera, { width, height }), point, width, height)).toEqual([
      expect.closeTo(x - left),
      expect.closeTo(y - top),
    ]);
  }
});
