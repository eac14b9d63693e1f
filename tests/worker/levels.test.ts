import { describe, expect, test } from 'vitest';
import { chooseCasters, chooseLevels } from '../../src/engine/detail/choose-levels.ts';
import { ReferenceRaster } from '../../src/engine/detail/reference-raster.ts';

describe('the reference raster', () => {
  const point = (x, y, nearness, shade) => [x, y, nearness, shade, 0, 0];
  const square = (nearness, shade, indices = [0, 1, 2, 0, 2, 3]) => ({
    points: Float32Array.from(
      [
        [0, 0],
        [1, 0],
        [1, 1],
        [0, 1],
      ].flatMap(([x, y]) => point(x, y, nearness, shade)),
    ),
    indices: Uint32Array.from(indices),
    twoSided: false,
  });
  const shadesOf = (raster) => [...raster.resolve().data.filter((_, at) => at % 4 === 0)];

  test('gives a pixel the share of it that is covered', () => {
    const raster = new ReferenceRaster(3, 2, 0);
    raster.draw(square(0, 200), 2, 0.5, 2, 0);
    expect(shadesOf(raster)).toEqual([100, 200, 100, 100, 200, 100]);
  });

  test('shows the nearest face that is turned to it', () => {
    const raster = new ReferenceRaster(1, 1, 0);
    for (const face of [square(1, 80), square(0, 160), square(2, 240, [2, 1, 0, 3, 2, 0])])
      raster.draw(face, 1, 0, 1, 0);
    expect(shadesOf(raster)).toEqual([80]);
  });
});

describe('choosing levels', () => {
  /** Each candidate has twice the error and half the triangles of the one before. */
  const candidatesOf = (similarity) =>
    [0, ...[10, 9, 8, 7, 6, 5, 4].map((power) => 2 ** -power)].map((error, step) => ({
      error,
      triangles: () => 4096 >> step,
      similarity: (pixels) => ({ ssim: 1, areaChange: 0, ...similarity(error, pixels) }),
    }));
  const choose = (similarity) => chooseLevels(candidatesOf(similarity));
  const errorAt = (choices, pixels) => choices.findLast(({ largest }) => pixels <= largest).candidate.error;

  test('a model that no candidate resembles keeps its own mesh', () => {
    expect(choose(() => ({ ssim: 0.96 }))).toHaveLength(1);
    expect(choose(() => ({ areaChange: -0.04 }))).toHaveLength(1);
  });

  test('no level strays by more than a pixel, however alike it looks', () => {
    const choices = choose(() => ({}));
    for (const pixels of [16, 64, 100, 500, 3000])
      expect(errorAt(choices, pixels) * pixels).toBeLessThanOrEqual(1);
    expect(errorAt(choices, 16)).toBe(1 / 16);
  });

  test('casters stray by a quarter of a pixel at most, and keep their area however unlike they look', () => {
    const castersOf = (areaChange) => {
      const candidates = candidatesOf((error) => ({ ssim: 0.5, areaChange: areaChange(error) }));
      return chooseCasters(candidates, chooseLevels(candidates)).map(({ candidate, largest }) => [
        largest,
        candidate.error,
      ]);
    };
    expect(castersOf(() => 0)).toEqual([
      [16, 1 / 64],
      [8, 1 / 32],
      [4, 1 / 16],
    ]);
    expect(castersOf((error) => -2 * error)).toEqual([[16, 1 / 64]]);
  });

  test('a finer level returns for specks that need it', () => {
    const choices = choose((error, pixels) => ({ ssim: error > (pixels < 4 ? 1 / 512 : 1 / 64) ? 0.9 : 1 }));
    expect([16, 3].map((pixels) => errorAt(choices, pixels))).toEqual([1 / 64, 1 / 512]);
  });
});
