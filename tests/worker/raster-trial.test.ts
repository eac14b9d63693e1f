import { expect, test } from 'vitest';
import { computeWins, FEWEST_TRIANGLES } from '../../src/worker/webgpu/raster-trial.ts';

const MILLION = 1e6;

/** A device with these milliseconds for a million triangles. `delay(frames)` adds to the latest frame. */
async function trial({ hardware, compute, most = MILLION, inView = most, delay = () => 0 }) {
  const frames = [];
  const wins = await computeWins(async (isCompute, thinning) => {
    const frame = { isCompute, thinning, triangles: Math.floor(inView / thinning) };
    frames.push(frame);
    return { ...frame, time: ((isCompute ? compute : hardware) * frame.triangles) / MILLION + delay(frames) };
  }, most);
  return { wins, frames, computed: frames.filter(({ isCompute, triangles }) => isCompute && triangles > 0) };
}

test.each([
  [100, true],
  [160, true],
  [180, false],
  [400, false],
])('against 200 ms, %i ms wins: %s', async (compute, wins) => {
  expect((await trial({ hardware: 200, compute })).wins).toBe(wins);
});

test('a slow first frame of compute does not count against it', async () => {
  const delay = (frames) => (frames.findIndex(({ isCompute }) => isCompute) === frames.length - 1 ? 900 : 0);
  expect((await trial({ hardware: 200, compute: 100, delay })).wins).toBe(true);
});

test('a slow first frame of the hardware does not count for compute', async () => {
  const delay = (frames) => (frames.length === 1 ? 900 : 0);
  expect((await trial({ hardware: 200, compute: 200, delay })).wins).toBe(false);
});

test('a slow device draws only a part of a large crowd', async () => {
  const { frames, wins } = await trial({ hardware: 500, compute: 100, most: 50 * MILLION });
  expect(wins).toBe(true);
  expect(Math.max(...frames.map(({ triangles }) => triangles))).toBeLessThanOrEqual(200_000);
});

test('a fast device draws more until it can be timed, and both rasterisers draw the same', async () => {
  const { wins, frames, computed } = await trial({ hardware: 2, compute: 1, most: 100 * MILLION });
  const { triangles, thinning } = frames.findLast(({ isCompute }) => !isCompute);
  expect(wins).toBe(true);
  expect(triangles).toBeGreaterThanOrEqual(10 * MILLION);
  expect(thinning).toBeGreaterThan(1);
  expect(new Set(computed.map((frame) => frame.thinning))).toEqual(new Set([thinning]));
});

test.each([
  ['nothing is in view', { hardware: 900, inView: 0 }],
  ['few triangles are in view', { hardware: 900, inView: FEWEST_TRIANGLES - 1 }],
  ['the whole frame takes next to no time', { hardware: 1 }],
])('compute is not tried when %s', async (_, device) => {
  expect(await trial({ compute: 0, ...device })).toMatchObject({ wins: false, computed: [] });
});

test('the fixed costs of a huge crowd neither hide a win nor make one', async () => {
  const huge = {
    hardware: 600,
    most: 1000 * MILLION,
    inView: 200 * MILLION,
    delay: (frames) => (frames.at(-1).isCompute ? 5000 : 700),
  };
  expect((await trial({ ...huge, compute: 60 })).wins).toBe(true);
  expect((await trial({ ...huge, compute: 600 })).wins).toBe(false);
});
