import { expect, test } from 'vitest';
import { findCapacity } from '../../../src/ui/lab/method/find-capacity.ts';
import { countsTried, fakeJob, fakeSubject, slowestFrame } from './fake-device.ts';

const search = (subject, fps = 60, job = fakeJob()) => findCapacity(subject, fps, 1_000_000, job);

test.each([60, 120, 144])('at %i fps it comes within 5% of the true count, from below', async (fps) => {
  const subject = fakeSubject((count) => 2 + count / 5000);
  const truth = (1000 / fps - 2) * 5000;
  const { count, timing } = await search(subject, fps);
  expect(count).toBeLessThanOrEqual(truth);
  expect(count).toBeGreaterThan(truth / 1.05);
  expect(timing.median).toBe(2 + count / 5000);
  expect(slowestFrame(subject)).toBeLessThan((4 * 1000) / fps);
});

test.each([1, 2, 3, 7, 15])('a true count of %i is found exactly', async (truth) => {
  expect((await search(fakeSubject((count) => (count <= truth ? 10 : 20)))).count).toBe(truth);
});

test('when one member misses, the answer is none, with the time of that one', async () => {
  const subject = fakeSubject(() => 40);
  expect(await search(subject)).toMatchObject({ count: 0, timing: { median: 40 } });
  expect(countsTried(subject)).toEqual([1]);
});

test('a device that never misses ends at the limit', async () => {
  expect((await search(fakeSubject(() => 1))).count).toBe(1_000_000);
});

test('a stall in every third frame changes nothing', async () => {
  const steady = await search(fakeSubject((count) => count / 100));
  const stalling = await search(fakeSubject((count, frame) => (frame % 3 === 0 ? 90 : count / 100)));
  expect(stalling.count).toBe(steady.count);
});

test('cancelling ends it before the next frame', async () => {
  const job = fakeJob();
  const subject = fakeSubject((_, frame) => {
    if (frame === 20) job.cancel();
    return 1;
  });
  await expect(search(subject, 60, job)).rejects.toThrow(/abort/);
  expect(subject.log).toHaveLength(21);
});
