import { expect, test } from 'vitest';
import { chooseLevels } from '../../src/engine/detail/choose-levels.ts';

/** A model of size 1, with `steps` of [error, triangles, area]: the coarsest within a limit is what simplifying gives. */
function levelsOf(steps) {
  const simplified = (limit) => {
    const [error, triangles, area = 1] = [[0, 1000], ...steps].findLast(([error]) => error <= limit);
    return [{ indices: { length: 3 * triangles }, error, area }];
  };
  return chooseLevels(1, simplified).map(({ submeshes, largestScale }) => [
    submeshes[0].indices.length / 3,
    largestScale,
  ]);
}

test('a level shows until the root mean square of its steps is 0.14 pixels', () => {
  // A quarter of the surface moves by 0.002, and then half of it by 0.01.
  const [original, first, second] = levelsOf([
    [0.002, 750],
    [0.01, 375],
  ]);
  expect([original, first[0], second[0]]).toEqual([[1000, Infinity], 750, 375]);
  expect(first[1]).toBeCloseTo(0.14 / 0.001);
  expect(second[1]).toBeCloseTo(0.14 / Math.sqrt(0.25 * 0.002 ** 2 + 0.5 * 0.01 ** 2));
});

test('no part of a level strays by more than a pixel, however small that part is', () => {
  const [, level] = levelsOf([
    [0.0002, 860],
    [0.01, 850],
  ]);
  expect(level).toEqual([850, 100]);
});

test('a level that saves little is left out, and none follows one that loses area', () => {
  const levels = levelsOf([
    [0.001, 950],
    [0.004, 500],
    [0.01, 200, 0.9],
    [0.04, 100],
  ]);
  expect(levels.map(([triangles]) => triangles)).toEqual([1000, 500]);
});
