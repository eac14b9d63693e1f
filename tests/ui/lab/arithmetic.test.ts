import { expect, test } from 'vitest';
import { momentAt } from '../../../src/ui/lab/method/camera-path.ts';
import { differenceOf } from '../../../src/ui/lab/method/difference.ts';
import { measureWait, summarise, withoutWait } from '../../../src/ui/lab/method/timing.ts';
import { placesOf, shareOf } from '../../../src/ui/lab/stage/crowd-mix.ts';

const frame = (frameTime, passes = undefined) => ({ frameTime, scriptTime: 1, passes });

test('percentiles of 101 down to 1 are their own ranks', () => {
  const timing = summarise(Array.from({ length: 101 }, (_, index) => frame(101 - index)));
  expect(timing).toMatchObject({ frames: 101, median: 51, p95: 96, p99: 100, script: 1, gpu: undefined });
});

test('percentiles interpolate, and one frame is all of them', () => {
  expect(summarise([frame(10), frame(110)])).toMatchObject({ median: 60, p95: 105, p99: 109 });
  expect(summarise([frame(7)])).toMatchObject({ median: 7, p95: 7, p99: 7 });
});

test('GPU time sums the passes, and passes over frames that have none', () => {
  expect(summarise([frame(9, { cull: 1, draw: 3 }), frame(9), frame(9, { draw: 6 })]).gpu).toBe(5);
});

test('only a long wait is taken off, and never below script and GPU time', () => {
  expect(withoutWait(frame(10), 3).frameTime).toBe(10);
  expect(withoutWait(frame(130), 100).frameTime).toBe(30);
  expect(withoutWait(frame(99, { draw: 4 }), 100).frameTime).toBe(5);
});

test('a pixel differs at 9 of 255 in any channel, and not at 8', async () => {
  const grey = Array(16).fill(100);
  const other = [108, 92, 108, 100, 100, 100, 91, 100, 100, 100, 100, 100, 100, 100, 100, 150];
  const { share, largest, pixels } = await differenceOf(grey, other);
  expect([share, largest]).toEqual([0.5, 50]);
  expect([...pixels.slice(0, 8)]).toEqual([30, 30, 30, 255, 255, 180, 84, 255]);
});

test('the camera path keeps its distance, and starts at the shot', () => {
  const shot = { eye: [4, 5, 6], target: [1, 1, 2] };
  expect(momentAt(shot, 0)).toEqual({ ...shot, seconds: 0 });
  const [x, y, z] = momentAt(shot, 0.25).eye;
  expect([Math.hypot(x - 1, z - 2), y]).toEqual([expect.closeTo(5), 5]);
  expect(x).not.toBeCloseTo(4);
});

test.each([1, 6, 7, 8, 100])(
  '%i members are shared among seven rigs, and none stands on another',
  (count) => {
    const mix = { size: 7 };
    const places = Array.from({ length: 7 }, (_, rig) => [
      ...placesOf(mix, rig, 0, shareOf(mix, rig, count)),
    ]).flat();
    expect(places).toHaveLength(3 * count);
    for (let a = 0; a < places.length; a += 3)
      for (let b = 0; b < a; b += 3)
        expect(Math.hypot(places[a] - places[b], places[a + 2] - places[b + 2])).toBeGreaterThan(1.7);
  },
);

test.each([
  ['quick', () => 2, [2, 5]],
  ['busy at first', (tries) => (tries <= 12 ? 25 : 2), [2, 13]],
  ['always slow', () => 100, [100, 10]],
])('the wait of a browser that is %s is found in as few tries as may be', async (_, timeOf, expected) => {
  let tries = 0;
  expect([await measureWait(async () => ({ frameTime: timeOf(++tries) })), tries]).toEqual(expected);
});
