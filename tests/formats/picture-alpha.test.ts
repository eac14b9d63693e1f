import { crc32, deflateSync } from 'node:zlib';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { alphaModeOf } from '../../src/formats/pictures/alpha-mode.ts';
import { readAlphaRows, readPngLayout } from '../../src/formats/pictures/png-alpha.ts';
import { read, TRIANGLE } from './obj/tiny-obj.ts';

const SIDE = 64;
const modeOf = (bytes) => alphaModeOf({ name: 'p', bytes: new Uint8Array(bytes) });
/** Pixels outside a circle in the middle. */
const outside = (x, y) => Math.hypot(x - 32, y - 32) - 20;
const ramp = (value) => 255 * Math.min(Math.max(value, 0), 1);

function painted(alphaAt, options = {}) {
  const png = new PNG({ width: SIDE, height: SIDE });
  for (let at = 0; at < SIDE ** 2; at++)
    png.data.set([at, 7 * at, 13 * at, alphaAt(at % SIDE, Math.floor(at / SIDE))], 4 * at);
  return PNG.sync.write(png, options);
}

/** A PNG of 3 by 2 pixels, from its rows, each after its filter. */
function assembled([depth, colorType, interlace = 0], rows, chunks = {}) {
  const number = (value) => [value >>> 24, value >>> 16, value >>> 8, value];
  const all = {
    IHDR: [...number(3), ...number(2), depth, colorType, 0, 0, interlace],
    ...chunks,
    IDAT: deflateSync(Buffer.from(rows.flat())),
    IEND: [],
  };
  const parts = Object.entries(all).flatMap(([type, body]) => {
    const named = Buffer.from([...Buffer.from(type), ...body]);
    return [...number(body.length), ...named, ...number(crc32(named))];
  });
  return Buffer.from([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10, ...parts]);
}

async function alphaOf(png) {
  const values = [];
  await readAlphaRows(readPngLayout(new Uint8Array(png)), (row) => values.push(...row) < 0);
  return values;
}

const PLTE = [1, 1, 1, 2, 2, 2, 3, 3, 3];
const noise = (x, y) => (x * x * 31 + y * 17 + x * y) % 256;

test.each([
  ...[0, 1, 2, 3, 4].map((filterType) => [`filter ${filterType}`, painted(noise, { filterType })]),
  ['grey with alpha', painted(noise, { colorType: 4 })],
  ['a palette of 2 bits', assembled([2, 3], [0, 0b00011000, 2, 0b01000000], { PLTE, tRNS: [0, 99] })],
  [
    'a clear grey of 16 bits',
    assembled([16, 0], [0, 1, 2, 1, 3, 0, 2, 1, 1, 2, 0, 0, 0, 1], { tRNS: [1, 2] }),
  ],
  [
    'a clear colour',
    assembled([8, 2], [0, ...PLTE, 1, 2, 2, 2, 0, 0, 1, 0, 0, 255], { tRNS: [0, 2, 0, 2, 0, 2] }),
  ],
  [
    'alpha of 16 bits',
    assembled([16, 4], [[0, 9, 9, 7, 7, 9, 9, 0, 0, 9, 9, 255, 255], [2], Array(12).fill(0)]),
  ],
])('the alpha of a PNG with %s is what pngjs reads', async (_, png) => {
  expect(await alphaOf(png)).toEqual([...PNG.sync.read(png).data.filter((_, i) => i % 4 === 3)]);
});

test('an interlaced PNG gives every pixel once', async () => {
  const png = assembled([8, 4, 1], [0, 9, 10, 0, 9, 30, 0, 9, 20, 0, 9, 40, 9, 50, 9, 60]);
  const right = [...PNG.sync.read(png).data.filter((_, i) => i % 4 === 3)];
  expect((await alphaOf(png)).sort()).toEqual(right);
});

const webp = (kind, body) => Buffer.from([...Buffer.from(`RIFF\0\0\0\0WEBP${kind}\0\0\0\0`), ...body]);

test.each([
  ['no alpha channel', painted(() => 255, { colorType: 2 }), 'opaque'],
  ['an alpha channel that is full', painted(() => 255), 'opaque'],
  ['noise in a full alpha channel', painted((x) => 255 - (x % 3)), 'opaque'],
  ['a clear colour that no pixel has', assembled([2, 3], [0, 0x54, 0, 0x54], { PLTE, tRNS: [0] }), 'opaque'],
  ['a clear colour', assembled([2, 3], [0, 0x54, 0, 0x50], { PLTE, tRNS: [0] }), 'mask'],
  ['a cut-out', painted((x, y) => (outside(x, y) > 0 ? 0 : 255)), 'mask'],
  ['an antialiased cut-out', painted((x, y) => ramp(-outside(x, y) / 2)), 'mask'],
  ['a soft glow', painted((x, y) => ramp(-outside(x, y) / 20)), 'blend'],
  ['a small window beside a hole', painted((x, y) => (y > 8 ? 255 : x < 8 ? 80 : x > 56 ? 0 : 255)), 'blend'],
  ['one pixel of glass in a palette', painted((x, y) => (x + y === 0 ? 80 : 255)), 'blend'],
  ['faint strands', painted((x) => (x % 2) * 90), 'blend'],
  ['damage', painted(() => 0).subarray(0, 60), 'opaque'],
  ['lossy WebP', webp('VP8 ', [0x10, 0, 0, 0, 0x10]), 'opaque'],
  ['extended WebP with only a colour profile', webp('VP8X', [0x20]), 'opaque'],
  ['extended WebP with alpha', webp('VP8X', [0x10]), 'blend'],
  ['lossless WebP', webp('VP8L', [0x2f, 0, 0, 0, 0]), 'opaque'],
  ['lossless WebP with alpha', webp('VP8L', [0x2f, 0, 0, 0, 0x10]), 'blend'],
])('a picture with %s', async (_, bytes, mode) => expect(await modeOf(bytes)).toBe(mode));

const tga = (...alphas) =>
  new Uint8Array([0, 0, 2, ...Array(9).fill(0), 2, 0, 1, 0, 32, 8, ...alphas.flatMap((a) => [0, 255, 0, a])]);

test.each([
  ['map_Kd p.png', painted((x) => (x < 9 ? 0 : 255)), 'mask'],
  ['map_Kd p.png', painted(() => 255), 'opaque'],
  ['d 0.5\nmap_Kd p.png', painted((x) => (x < 9 ? 0 : 255)), 'blend'],
  ['map_Ke p.png', painted(() => 0), 'opaque'],
  ['map_Kd p.tga', tga(0, 255), 'mask'],
  ['map_Kd p.tga', tga(255, 255), 'opaque'],
  ['map_Kd p.tga', tga(0, 0), 'opaque'],
])('an OBJ material with %j (%#)', async (lines, picture, alpha) => {
  const { rig, warnings } = await read({
    'a.obj': `mtllib a.mtl\n${TRIANGLE}`,
    'a.mtl': `newmtl leaf\n${lines}`,
    [lines.slice(-5)]: picture,
  });
  expect([rig.parts[0].material.alpha, warnings]).toEqual([alpha, []]);
});
