import { expect, test } from 'vitest';
import { expectNear } from './near.ts';
import { coverage, decode, expectLight, expectPixel, grey, pixel, reds, texture } from './pixels.ts';
import { figure } from './rigs.ts';
import { onEachBackend } from './stages.ts';

const QUARTERS = [
  [200, 40, 40, 255],
  [40, 200, 40, 255],
  [40, 40, 200, 255],
  [128, 128, 128, 255],
];
const white = (on) => [...grey(255 * on), 255];

onEachBackend((view) => {
  const show = async (map, more) =>
    view.show(figure({ material: { unlit: true, texture: await map, ...more } }));

  test.each(['image/png', 'image/jpeg', 'image/webp'])(
    '%s shows upright, in its own colours',
    async (type) => {
      const image = await show(texture([32, 32], (x, y) => QUARTERS[(x >> 4) + 2 * (y >> 4)], { type }));
      QUARTERS.forEach((color, i) => {
        expectNear(pixel(image, 16 + 32 * (i % 2), 16 + 32 * (i >> 1)), color, type === 'image/jpeg' ? 3 : 1);
      });
    },
  );

  test('a texture multiplies the colour in linear light', async () => {
    const image = await show(
      texture([1, 1], () => [102, 204, 255, 255]),
      { color: grey(0.6) },
    );
    expectLight(
      image,
      [0.4, 0.8, 1].map((channel) => decode(channel) * decode(0.6)),
    );
  });

  test.each([
    [256, 256],
    [512, 4],
    [384, 192],
  ])('from afar, stripes %i by %i average in linear light', async (...size) => {
    // Without mipmaps a pixel would show one stripe, or two.
    const stripes = texture(size, (x) => white(x % 4 === 0), { transform: [16, 0, 0, 16, 0, 0] });
    const image = await show(stripes);
    for (const x of [7, 20, 41]) expectLight(image, grey(0.25), x, 9);
  });

  test.each([
    // A pixel spans two texels at the first level, or one at the second, in which every other one is half white.
    ['nearest', 'none', [0, 1]],
    ['linear', 'none', [0, 0.25]],
    ['nearest', 'nearest', [0, 0.5]],
    ['linear', 'linear', [0.0625, 0.4375]],
  ])('from afar, %s with mipmaps: %s', async (minify, mipmaps, lights) => {
    const shift = minify === 'nearest' ? -0.25 : 0.25;
    const more = {
      minify,
      mipmaps,
      magnify: minify === 'nearest' ? 'linear' : 'nearest',
      transform: [1, 0, 0, 1, shift / 128, 0],
    };
    const image = await show(texture([128, 128], (x) => white(x % 4 === 0), more));
    for (const [at, light] of lights.entries()) expectLight(image, grey(light), 21 + at, 9);
  });

  test.each([2, 4, 16])('a mask keeps its coverage and colour at %i texels a pixel', async (texels) => {
    const covered = async (paint) => {
      await view.reset();
      const map = texture([64, 64], paint, { magnify: 'linear', transform: [texels, 0, 0, texels, 0, 0] });
      return coverage(reds(await show(map, { alpha: 'mask' }))) / 64 ** 2;
    };
    expectNear([await covered((x) => (x % 8 < 2 ? white(1) : [0, 0, 0, 0]))], [0.25], 0.06);
    expect(await covered(() => [255, 255, 255, 140])).toBe(1);
    expect(await covered(() => [255, 255, 255, 115])).toBe(0);
  });

  test('from close by, linear blends texels and nearest does not', async () => {
    const ramp = (magnify) => texture([2, 1], white, { magnify });
    expectLight(await show(ramp('linear')), grey(8.5 / 32), 24, 32);
    await view.reset();
    expectPixel(await show(ramp('nearest')), grey(0), 24, 32);
  });

  const WRAPPED = { repeat: [0, 1, 0, 1, 0, 1], mirror: [1, 0, 0, 1, 1, 0], clamp: [0, 0, 0, 1, 1, 1] };
  test.each([
    ['repeat', 'mirror'],
    ['mirror', 'clamp'],
    ['clamp', 'repeat'],
  ])('u wraps by %s and v by %s', async (...wrap) => {
    const image = await show(
      texture([2, 2], (x, y) => [255 * x, 255 * y, 0, 255], { wrap, transform: [3, 0, 0, 3, -1, -1] }),
    );
    const diagonal = [5, 16, 26, 37, 48, 58].map((at) => pixel(image, at, at));
    expect([0, 1].map((axis) => diagonal.map((color) => color[axis] / 255))).toEqual(
      wrap.map((mode) => WRAPPED[mode]),
    );
  });

  test('a damaged picture is left out, with a warning', async () => {
    const map = {
      ...(await texture([1, 1], white)),
      picture: { name: 'torn.png', bytes: new Uint8Array(9) },
    };
    expectPixel(await show(map, { color: [1, 0, 0] }), [255, 0, 0]);
    expect(view.models[0].warnings).toEqual([expect.stringContaining('torn.png')]);
  });
});
