import { expect, test } from 'vitest';
import { FEWEST_TRIANGLES } from '../../src/render/backend.ts';
import { computeIsFaster } from '../../src/render/webgpu/raster/compare-raster-paths.ts';

const MILLION = 1e6;

/** A device with these milliseconds for a million triangles. `delay(frames)` adds to the latest frame. */
async function autotune({ hardware, compute, most = MILLION, inView = most, delay = () => 0 }) {
  const frames = [];
  const wins = await computeIsFaster(async (path, thinning) => {
    const isCompute = path === 'compute';
    const frame = { isCompute, thinning, triangles: Math.floor(inView / thinning) };
    frames.push(frame);
    return { ...frame, time: ((isCompute ? compute : hardware) * frame.triangles) / MILLION + delay(frames) };
  }, most);
  return { wins, frames, tried: frames.filter(({ isCompute, triangles }) => isCompute && triangles > 0) };
}

test.each([
  [100, true],
  [160, true],
  [180, false],
  [400, false],
])('against 200 ms, %i ms wins: %s', async (compute, wins) => {
  expect((await autotune({ hardware: 200, compute })).wins).toBe(wins);
});

test('a slow first frame of the compute path does not count against it', async () => {
  const delay = (frames) => (frames.findIndex(({ isCompute }) => isCompute) === frames.length - 1 ? 900 : 0);
  expect((await autotune({ hardware: 200, compute: 100, delay })).wins).toBe(true);
});

test('a slow first frame of the hardware does not count for the compute path', async () => {
  const delay = (frames) => (frames.length === 1 ? 900 : 0);
  expect((await autotune({ hardware: 200, compute: 200, delay })).wins).toBe(false);
});

test('a slow device draws only a part of a large crowd', async () => {
  const { frames, wins } = await autotune({ hardware: 500, compute: 100, most: 50 * MILLION });
  expect(wins).toBe(true);
  expect(Math.max(...frames.map(({ triangles }) => triangles))).toBeLessThanOrEqual(200_000);
});

test('a fast device draws more until it can be timed, and both ways draw the same', async () => {
  const { wins, frames, tried } = await autotune({ hardware: 2, compute: 1, most: 100 * MILLION });
  const { triangles, thinning } = frames.findLast(({ isCompute }) => !isCompute);
  expect(wins).toBe(true);
  expect(triangles).toBeGreaterThanOrEqual(10 * MILLION);
  expect(thinning).toBeGreaterThan(1);
  expect(new Set(tried.map((frame) => frame.thinning))).toEqual(new Set([thinning]));
});

test.each([
  ['nothing is in view', { hardware: 900, inView: 0 }],
  ['few triangles are in view', { hardware: 900, inView: FEWEST_TRIANGLES - 1 }],
  ['the whole frame takes next to no time', { hardware: 1 }],
])('the compute path is not tried when %s', async (_, device) => {
  expect(await autotune({ compute: 0, ...device })).toMatchObject({ wins: false, tried: [] });
});

test('the fixed costs of a huge crowd neither hide a win nor make one', async () => {
  const huge = {
    hardware: 600,
    most: 1000 * MILLION,
    inView: 200 * MILLION,
    delay: (frames) => (frames.at(-1).isCompute ? 5000 : 700),
  };
  expect((await autotune({ ...huge, compute: 60 })).wins).toBe(true);
  expect((await autotune({ ...huge, compute: 600 })).wins).toBe(false);
});

test('a near thing is tried again on more members, and a clear loss is not', async () => {
  const delay = (frames) => (frames.at(-1).isCompute && frames.at(-1).triangles > 0 ? 15 : 0);
  const device = { hardware: 250, most: 4 * MILLION, delay };
  // The first sample of 200,000 triangles takes 50 ms through the hardware, against 35 + 15.
  expect((await autotune({ ...device, compute: 175 })).wins).toBe(true);
  const { wins, frames } = await autotune({ ...device, compute: 300 });
  expect([wins, Math.max(...frames.map(({ triangles }) => triangles))]).toEqual([false, 200_000]);
});
