import { expect, test } from 'vitest';
import { SLOWEST } from '../../../src/ui/lab/method/back-off.ts';
import { sweep, sweepCounts } from '../../../src/ui/lab/method/sweep.ts';
import { compareSummary } from '../../../src/ui/lab/results/summaries.ts';
import { fakeJob, fakeSubject, slowestFrame } from './fake-device.ts';

async function run(costs, counts, job = fakeJob()) {
  const log = [];
  const subjects = Object.entries(costs).map(([backend, cost]) => fakeSubject(cost, backend, log));
  const rows = [];
  for await (const row of sweep(subjects, counts, job)) rows.push(row);
  const summary = compareSummary(
    { backends: Object.keys(costs), rows, complete: true },
    { nouns: ['fox', 'foxes'] },
  );
  return { rows, log, summary };
}

test('the counts end with the one asked for', () => {
  expect(sweepCounts(1)).toEqual([1]);
  expect(sweepCounts(500)).toEqual([1, 10, 100, 300, 500]);
  expect(sweepCounts(1_000_000).slice(-2)).toEqual([300_000, 1_000_000]);
});

test('a difference shows although both would keep up with the display', async () => {
  const { rows, summary } = await run({ webgpu: () => 2, webgl2: () => 5 }, [100]);
  expect(rows[0].timings.webgpu).toMatchObject({ frames: 200, median: 2, p99: 2, script: 0.25, gpu: 1.5 });
  expect(summary.headline).toBe('WebGPU is 2.5 times as fast with 100 foxes');
});

test('both draw the same frames, and take turns in an order that swaps', async () => {
  const { log } = await run({ webgpu: () => 20, webgl2: () => 100 }, [1]);
  const raced = log.filter(({ place }) => place !== undefined);
  const places = (name) => raced.filter(({ backend }) => backend === name).map(({ place }) => place);
  expect(places('webgpu')).toEqual(places('webgl2'));
  const turns = raced.filter((_, index) => index % 7 === 0).map(({ backend }) => backend.at(-1));
  expect(turns.join('')).toBe('u22uu22u');
});

test('the first frames of a turn are not counted', async () => {
  const job = fakeJob();
  let [turn, frames] = [0, 0];
  const cost = () => {
    if (job.reports.length !== turn) [turn, frames] = [job.reports.length, 0];
    return frames++ < 2 ? 50 : 4;
  };
  const { rows } = await run({ webgpu: cost }, [1], job);
  expect(Math.max(...rows[0].timings.webgpu.frameTimes)).toBe(4);
});

test('a back end is left out of the counts that would be too slow, and the other goes on', async () => {
  const job = fakeJob();
  const costs = { webgpu: (count) => 3 + count / 100, webgl2: (count) => 1 + count / 10 };
  const result = await run(costs, [1, 1000, 10_000, 1_000_000], job);
  expect(result.rows.map(({ timings }) => Object.keys(timings).join())).toEqual([
    'webgpu,webgl2',
    'webgpu,webgl2',
    'webgpu',
    '',
  ]);
  expect(slowestFrame(result)).toBeLessThanOrEqual(SLOWEST);
  expect(result.summary).toEqual({
    headline: 'WebGPU is 7.8 times as fast with 1,000 foxes',
    detail:
      'The median frame takes 13.0 ms on WebGPU and 101 ms on WebGL2. Only WebGPU could go on to 10,000. WebGL2 is faster with 1 fox.',
  });
  const shares = job.reports.map(({ share }) => share);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
});

test('a small lead is a tie, and one back end is timed alone', async () => {
  expect((await run({ webgpu: () => 10, webgl2: () => 10.5 }, [10])).summary.headline).toContain(
    'about as fast',
  );
  expect((await run({ webgl2: () => 10 }, [10])).summary.headline).toContain('Only WebGL2 works here');
});

test('cancelling ends it', async () => {
  const job = fakeJob();
  const cost = (_, frame) => (frame === 30 ? (job.cancel() ?? 1) : 1);
  await expect(run({ webgpu: cost }, [1, 10], job)).rejects.toThrow(/abort/);
});
