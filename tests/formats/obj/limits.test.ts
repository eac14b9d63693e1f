import { zipSync } from 'fflate';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { countAhead } from '../../../src/formats/obj/count-ahead.ts';
import { pictureSize } from '../../../src/formats/pictures/picture-size.ts';
import { expectRefusal, expectWarnings } from '../gltf/tiny-gltf.ts';
import { read, SQUARE, TRIANGLE } from './tiny-obj.ts';

// Files that reach the limits take seconds to make and to count.
vi.setConfig({ testTimeout: 60_000 });

const MIB = 2 ** 20;
const lines = (count, lineOf) => Array.from({ length: count }, (_, i) => lineOf(i)).join('\n');
const LONG_FACE = `f${' 1 2 3'.repeat(3000)}\n`;

test('a zipped OBJ is refused as soon as it passes the limit on triangles, before the rest is unzipped', async () => {
  const text = Buffer.from(SQUARE + LONG_FACE.repeat(3600));
  const zip = Buffer.from(zipSync({ 'a.obj': text }, { level: 1 }));
  // A reader that got to the end would complain of this checksum instead.
  zip[zip.lastIndexOf('PK\x01\x02') + 16] ^= 1;
  await expectRefusal(
    read({ 'a.zip': zip }),
    'too-large',
    /^a\.obj: it has at least 2\d,[\d,]+ triangles, and the limit is 20,000,000\. Simplify/,
  );
});

test('counting ahead takes no comment for a corner, and goes on from piece to piece', () => {
  const faces = 'f 1/1 2/2 -3/3 4//4 # 5 6\r\n F 1 2 3 // 4\nf 1 2\nfoo 1 2 3\n';
  const bytes = Buffer.concat([Buffer.alloc(32 * MIB, '#'), Buffer.from(`\n${faces}`)]);
  const countFrom = (before) => () => {
    const count = countAhead(before);
    for (let end = 32 * MIB; end <= bytes.length; end++) count(bytes.subarray(0, end));
  };
  expect(countFrom(20_000_000 - 3)).not.toThrow();
  expect(countFrom(20_000_000 - 2)).toThrow('20,000,001 triangles');
});

/** Its outline goes round a circle in steps of 137°. */
const tangle = () =>
  `${lines(400, (i) => `v ${Math.cos(2.4 * i)} ${Math.sin(2.4 * i)} 0`)}\n${`f ${lines(400, (i) => i + 1).replaceAll('\n', ' ')}\n`.repeat(2000)}`;

test.each([
  [/texture coordinates/, () => ({ 'a.obj': Buffer.alloc(5 * 30_000_010, 'vt 0\n') })],
  [/lines that are not vertices or faces/, () => ({ 'a.obj': Buffer.alloc(33 * MIB, 's 1\n') })],
  [/lines that are not vertices or faces/, () => ({ 'a.obj': 'f\n'.repeat(2_000_001) })],
  [/65,537 parts/, () => ({ 'a.obj': SQUARE + lines(70_000, (i) => `usemtl ${i}\nf 1 2 3`) })],
  [/bytes in one name/, () => ({ 'a.obj': `g ${'x'.repeat(20_000)}\n${TRIANGLE}` })],
  [/bytes in one name/, () => ({ 'a.obj': `g ${'x \\\n'.repeat(20_000)}x\n${TRIANGLE}` })],
  [/links to MTL files/, () => ({ 'a.obj': TRIANGLE + lines(40_000, (i) => `mtllib ${i}.mtl`) })],
  [
    /links to MTL files/,
    () => ({
      'a.obj': `mtllib a.mtl\n${TRIANGLE}`,
      'a.mtl': lines(40_000, (i) => `newmtl ${i}\nmap_Kd ${i}.png`),
    }),
  ],
  [
    /bytes of MTL files/,
    () => ({ 'a.obj': `mtllib a.mtl\n${TRIANGLE}`, 'a.mtl': Buffer.alloc(17 * MIB, 'x\n') }),
  ],
  [/tangled outlines/, () => ({ 'a.obj': tangle() })],
])('too many %s are refused', (words, filesOf) => expectRefusal(read(filesOf()), 'too-large', words));

test('a thousand missing pictures give a hundred warnings', async () => {
  const { rig, warnings } = await read({
    'a.obj': `mtllib a.mtl\n${SQUARE}${lines(1000, (i) => `usemtl m${i}\nf 1 2 3`)}`,
    'a.mtl': lines(1000, (i) => `newmtl m${i}\nmap_Kd ${i}.png`),
  });
  expect([rig.parts.length, warnings.length, warnings.at(-1)]).toEqual([
    1000,
    101,
    expect.stringContaining('first 100'),
  ]);
});

test('a picture that would take gigabytes is left out undecoded', async () => {
  const png = PNG.sync.write(new PNG({ width: 1, height: 1 }));
  for (const at of [16, 20]) png.writeUint32BE(30_000, at);
  const { rig, warnings } = await read({
    'a.obj': `mtllib a.mtl\n${TRIANGLE}`,
    'a.mtl': 'newmtl m\nmap_Kd p.png\nmap_Ks p.png',
    'p.png': png,
  });
  expect(rig.parts[0].material.texture).toBeUndefined();
  // As a specular map it is never decoded, so it is carried.
  expect(rig.parts[0].material.gltf.pictures).toHaveLength(1);
  expectWarnings(warnings, /p\.png: it has at least 900,000,000 pixels/);
});

test('bitmaps that are small but slow to convert are left out by their headers', async () => {
  // A header alone: converting it fails at once, with another warning.
  const bmp = Buffer.alloc(62);
  bmp.write('BM');
  for (const [at, value] of Object.entries({ 10: 62, 14: 40, 18: 4096, 22: 4096, 28: 1 }))
    bmp.writeUint32LE(value, Number(at));
  const { warnings } = await read({
    'a.obj': `mtllib a.mtl\n${SQUARE}${lines(40, (i) => `usemtl m${i}\nf 1 2 3`)}`,
    'a.mtl': lines(40, (i) => `newmtl m${i}\nmap_Kd p${i}.bmp`),
    ...Object.fromEntries(Array.from({ length: 40 }, (_, i) => [`p${i}.bmp`, bmp])),
  });
  const count = (words) => warnings.filter((warning) => warning.includes(words)).length;
  expect([count('is cut short'), count('more pixels than bytes')]).toEqual([3, 37]);
});

const webp = (kind, body) => [...Buffer.from(`RIFF\0\0\0\0WEBP${kind}\0\0\0\0`), ...body];

test.each([
  ['p.png', PNG.sync.write(new PNG({ width: 300, height: 2 }))],
  ['p.jpg', [0xff, 0xd8, 0xff, 0xc4, 0, 4, 0xff, 0xc0, 0xff, 0xff, 0xc2, 0, 8, 8, 0, 2, 1, 44]],
  ['p.webp', webp('VP8 ', [0, 0, 0, 0x9d, 1, 0x2a, 44, 1, 2, 0])],
  ['p.webp', webp('VP8L', [0x2f, 43, 0x41, 0, 0])],
  ['p.webp', webp('VP8X', [0, 0, 0, 0, 43, 1, 0, 1, 0, 0])],
  ['p.bmp', [66, 77, ...Array(16).fill(0), 44, 1, 0, 0, 254, 255, 255, 255]],
  ['p.tga', [...Array(12).fill(0), 44, 1, 2, 0]],
])('the size of %s (%#)', (name, bytes) => {
  expect(pictureSize({ name, bytes: new Uint8Array(bytes) })).toEqual([300, 2]);
  expect(pictureSize({ name, bytes: new Uint8Array(bytes).slice(0, 14) })).toEqual([0, 0]);
});
