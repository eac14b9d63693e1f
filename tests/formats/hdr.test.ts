import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { FloatType } from 'three';
import { HDRLoader } from 'three/addons/loaders/HDRLoader.js';
import { expect, test } from 'vitest';
import { readEnvironment } from '../../src/formats/hdr/read-environment.ts';
import { readHdr } from '../../src/formats/hdr/read-hdr.ts';
import { createBrdfTable } from '../../src/view/environment/brdf-table.ts';
import { texelDirections } from '../../src/view/environment/cube-map.ts';
import { toRgb9e5 } from '../../src/view/environment/float-picture.ts';
import { prefilter, ROUGHEST_SIDE } from '../../src/view/environment/prefilter.ts';
import { constantsOf } from '../worker/wgsl.ts';
import { ascii, hdrFile, hdrHeader } from './tiny-hdr.ts';

const corpus = process.env.RIGSTAGE_CORPUS;
/** By EXT_texture_shared_exponent. */
const unpack = (word) => [0, 9, 18].map((shift) => ((word >>> shift) & 511) * 2 ** ((word >>> 27) - 24));

test.skipIf(!corpus)('a published panorama has the light that three.js reads', () => {
  const bytes = Uint8Array.from(readFileSync(join(corpus, 'pbr/environments/venice_sunset_1k.hdr')));
  const { data, width, height } = new HDRLoader().setDataType(FloatType).parse(bytes.buffer);
  const { rgb, ...size } = readHdr(bytes, 1024);
  expect(size).toEqual({ width, height });
  // three.js divides a mantissa by 255, where Radiance divides it by 256.
  const differs = (value, at) => Math.abs((256 / 255) * value - data[at + Math.floor(at / 3)]) > 1e-5 * value;
  expect(rgb.findIndex(differs)).toBe(-1);
});

test('runs and plain bytes are read, and a picture is averaged down', () => {
  const row = [
    2,
    2,
    0,
    8,
    ...[8, 0, 16, 32, 48, 64, 80, 96, 112],
    ...[132, 64, 132, 0],
    ...[136, 0],
    ...[136, 129],
  ];
  const { rgb } = readHdr(Uint8Array.from([...hdrHeader(8, 1), ...row]), 2, 2);
  expect([...rgb]).toEqual([0.375, 1, 0, 1.375, 0, 0]);
});

const WHOLE = hdrFile(8, 2, () => [1, 1, 1]);
test.each([
  ['is empty', [], 'invalid-file', /not a Radiance picture/],
  ['has no size', ascii(`#?RADIANCE\n${'#\n'.repeat(1e5)}`), 'invalid-file', /no size/],
  ['has no pixels', hdrHeader(0, 4), 'invalid-file', /no pixels/],
  ['is cut short', WHOLE.subarray(0, -1), 'invalid-file', /cut short in row 2/],
  ['ends in a run', [...hdrHeader(8, 1), 2, 2, 0, 8, 136], 'invalid-file', /cut short in row 1/],
  ['ends before a run', [...hdrHeader(8, 1), 2, 2, 0, 8, 136, 1], 'invalid-file', /cut short in row 1/],
  ['has a run of nothing', [...hdrHeader(8, 1), 2, 2, 0, 8, 0, 0], 'invalid-file', /run does not fit/],
  ['has a long run', [...hdrHeader(8, 1), 2, 2, 0, 8, 137, 1], 'invalid-file', /run does not fit/],
  ['has a row of another width', [...hdrHeader(8, 1), 2, 2, 0, 9], 'invalid-file', /not as wide/],
  ['is vast', hdrHeader(1e5, 1e5), 'too-large', /100,000 by 100,000 pixels/],
  ['holds XYZ', ascii('#?RGBE\nFORMAT=32-bit_rle_xyze\n\n-Y 1 +X 1\n1234'), 'unsupported', /xyze/],
  ['is upside down', ascii('#?RGBE\n\n+Y 1 +X 1\n1234'), 'unsupported', /\+Y \+X/],
])('a file that %s is refused by name', async (_, bytes, code, cause) => {
  const error = await readEnvironment(new File([Uint8Array.from(bytes)], 'sky.hdr'), {}).catch(
    (error) => error,
  );
  expect(error).toMatchObject({ code, message: expect.stringMatching(cause) });
  expect(error.message).toMatch(/^sky\.hdr: /);
});

test('RGB9E5 keeps nine bits of the brightest channel, and clips what it cannot hold', () => {
  const rgb = Float32Array.of(1, 0.5, 0, 0.9995, 0, 0, 2 ** -20, 0, 0, 1e9, 1024, 0);
  const expected = [
    [1, 0.5, 0],
    [1, 0, 0],
    [2 ** -20, 0, 0],
    [65_408, 1024, 0],
  ];
  expect([...toRgb9e5([{ rgb }])].map(unpack)).toEqual(expected);
});

test('every level keeps even light, and the last is the cosine law', () => {
  const { radiance, mean } = prefilter(64, (sum, _x, y) => sum.set([1, Number(y > 0), 0]));
  for (const words of radiance.levels) expect(words.every((word) => unpack(word)[0] === 1)).toBe(true);
  // A plane whose normal has the height y sees (1 + y) / 2 of the upper half of the sky.
  const directions = texelDirections(ROUGHEST_SIDE);
  for (const [texel, word] of radiance.levels.at(-1).entries())
    expect(Math.abs(unpack(word)[1] - (1 + directions[4 * texel + 1]) / 2)).toBeLessThan(0.01);
  expect(mean[1]).toBeCloseTo(0.5, 2);
  expect(constantsOf('render/pbr/environment')).toEqual({ ROUGHEST_SIDE });
});

test("a smooth highlight follows Schlick's curve, and the roughest keeps 1 - ln 2 of the light head on", () => {
  const { width, levels } = createBrdfTable();
  for (let column = 2; column < width; column++) {
    const grazing = (1 - (column + 0.5) / width) ** 5;
    const [scale, bias] = unpack(levels[0][column]);
    expect([scale, bias]).toEqual([expect.closeTo(1 - grazing, 2), expect.closeTo(grazing, 2)]);
  }
  // The last texel's middle is at a roughness of 0.98.
  expect(unpack(levels[0].at(-1))[0]).toBeCloseTo(1 - Math.LN2, 1);
});
