import { expect, test } from 'vitest';
import { fileName } from '../../../src/ui/files/download.ts';
import { bitrateOf } from '../../../src/ui/studio/export/bitrate.ts';
import { watchFrames } from '../../../src/ui/studio/export/capture/time-left.ts';
import { toYuv } from '../../../src/ui/studio/export/worker/to-yuv.ts';

// The 8-bit values of BT.709's colour bars.
test.each([
  ['black', [0, 0, 0], [16, 128, 128]],
  ['white', [255, 255, 255], [235, 128, 128]],
  ['red', [255, 0, 0], [63, 102, 240]],
  ['green', [0, 255, 0], [173, 42, 26]],
  ['blue', [0, 0, 255], [32, 240, 118]],
])('%s is encoded by BT.709, in its own corner of each plane', (_, color, [y, u, v]) => {
  const isColored = (pixel) => pixel >= 8 && pixel % 4 < 2;
  const pixels = Array.from({ length: 16 }, (_, pixel) => [...(isColored(pixel) ? color : [0, 0, 0]), 255]);
  const planes = toYuv(
    { data: Uint8ClampedArray.from(pixels.flat()), width: 4, height: 4 },
    new Uint8Array(24),
  );
  expect([...planes.subarray(0, 16)]).toEqual(pixels.map((_, pixel) => (isColored(pixel) ? y : 16)));
  expect([...planes.subarray(16)]).toEqual([128, 128, u, 128, 128, 128, v, 128]);
});

test.each([
  ['Tänzer 1.5', 'Tänzer 1.5.mp4'],
  [' ..hidden. ', 'hidden.mp4'],
  ['../a:b\n', '-a-b-.mp4'],
  ['...', 'Untitled.mp4'],
  ['dance\u202egnp', 'dancegnp.mp4'],
  ['💃'.repeat(100), `${'💃'.repeat(60)}.mp4`],
])('a project named %j gives a plain file name', (name, expected) => {
  expect(fileName(name, 'mp4')).toBe(expected);
});

test('an hour of 4K stays within a gigabyte, and a short video is not held back', () => {
  const size = { width: 3840, height: 2160 };
  expect((bitrateOf(size, 60, 3600, 2.5) * 3600) / 8).toBeCloseTo(1e9, -4);
  expect(bitrateOf(size, 30, 180, 1)).toBeGreaterThan(20e6);
});

test('the time left leaves out the start, and waits until it means something', () => {
  let now = 60_000;
  const describe = watchFrames(() => now);
  expect(describe(1, 2001)).toBe('Frame 1 of 2,001');
  now += 10_000;
  expect(describe(101, 2001)).toBe('Frame 101 of 2,001, about 3 min 10 s left');
  now += 185_000;
  expect(describe(1951, 2001)).toBe('Frame 1,951 of 2,001, about 5 s left');
});
