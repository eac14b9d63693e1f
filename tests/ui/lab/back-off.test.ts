import fc from 'fast-check';
import { expect, test } from 'vitest';
import { growTowards, SLOWEST } from '../../../src/ui/lab/method/back-off.ts';
import { countsTried, fakeJob, fakeSubject, slowestFrame } from './fake-device.ts';

const grow = (subject, goal) => growTowards(subject, goal, fakeJob());

test('a quick device reaches the goal in steps of four', async () => {
  const subject = fakeSubject(() => 2);
  expect(await grow(subject, 1000)).toEqual({ count: 1000, frameTime: 2 });
  expect(countsTried(subject)).toEqual([1, 4, 16, 64, 256, 1000]);
});

test('no device with a cost for each member is given a frame of twice the limit, or stops far short', () =>
  fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 0, max: 150 }),
      fc.integer({ min: -50, max: 19 }),
      async (fixed, power) => {
        const subject = fakeSubject((count) => fixed + count * 10 ** (power / 10));
        const { count, frameTime } = await grow(subject, 1_000_000);
        expect(slowestFrame(subject)).toBeLessThanOrEqual(2 * SLOWEST);
        expect(subject.count).toBe(count);
        if (count < 1_000_000) expect(frameTime).toBeGreaterThan(SLOWEST / 2);
      },
    ),
  ));

test('at 0.3 ms a member it stops before any frame passes the limit', async () => {
  const subject = fakeSubject((count) => 10 + 0.3 * count);
  expect((await grow(subject, 1_000_000)).count).toBeGreaterThan(650);
  expect(slowestFrame(subject)).toBeLessThanOrEqual(SLOWEST);
});

test('a device too slow for one member is given no second', async () => {
  const subject = fakeSubject(() => 900);
  expect(await grow(subject, 500)).toEqual({ count: 1, frameTime: 900 });
  expect(countsTried(subject)).toEqual([1]);
});

test('it steps back from a cliff, and does not climb again', async () => {
  const subject = fakeSubject((count) => (count > 3000 ? 1000 : 5));
  expect(await grow(subject, 1_000_000)).toEqual({ count: 1024, frameTime: 5 });
});

test('one slow frame does not stop it', async () => {
  const subject = fakeSubject((_, frame) => (frame === 2 ? 800 : 3));
  expect((await grow(subject, 5000)).count).toBe(5000);
});

test('a smaller goal is taken at once, and a crowd that has become slow shrinks', async () => {
  const subject = Object.assign(
    fakeSubject((count) => count),
    { count: 5000 },
  );
  expect((await grow(subject, 1000)).count).toBe(250);
  expect(countsTried(subject)).toEqual([1000, 250]);
});

test('a clock too coarse to see a frame is no obstacle', async () => {
  expect(
    (
      await grow(
        fakeSubject(() => 0),
        100,
      )
    ).count,
  ).toBe(100);
});
