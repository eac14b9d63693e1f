import { describe, expect, test } from 'vitest';
import { markStrays } from '../../bench/check-pictures.ts';
import { reasonToSkip } from '../../bench/forecast.ts';
import { withReport } from '../../bench/publish.ts';
import { geometricMean, median, spreadOf } from '../../bench/statistics.ts';
import { stealBetween, withoutSteal } from '../../bench/steal.ts';
import { heapPerMember, score, TARGETS } from '../../bench/targets.ts';
import { tuneLevels } from '../../bench/tune-levels.ts';

const timed = (time, more = {}) => ({ timing: { frameTimes: [time] }, ...more });
const cell = (results, more = {}) => ({
  model: 'robot',
  count: 500,
  camera: 'whole',
  headline: true,
  results,
  ...more,
});

test('statistics', () => {
  expect(median([9, 1, 5])).toBe(5);
  expect(median([10, 1, 2, 4])).toBe(3);
  expect(spreadOf([8, 9, 10, 11, 50])).toBeCloseTo(0.1);
  expect(geometricMean([2, 8])).toBeCloseTo(4);
});

describe('steal', () => {
  const stat = (user, steal) => `cpu  ${user} 0 0 0 0 0 0 ${steal} ${user} 0\ncpu0 1 1 1 1 1 1 1 1 1 1\n`;
  const runWith = (steals) => {
    const readings = steals.flatMap((steal) => [stat(0, 0), stat(100 - steal, steal)]);
    let attempt = 0;
    return withoutSteal(
      async () => attempt++,
      async () => readings.shift(),
    );
  };

  test('is a share of all ticks, and 0 where the system does not tell', () => {
    expect(stealBetween(stat(100, 5), stat(190, 15))).toBe(0.1);
    expect(stealBetween('', '')).toBe(0);
  });

  test('repeats a round that passes 5%', async () => {
    expect(await runWith([6, 5])).toEqual({ outcome: 1, disturbed: false });
  });

  test('keeps the calmest attempt when none is calm, and says so', async () => {
    expect(await runWith([30, 9, 8, 20])).toEqual({ outcome: 2, disturbed: true });
  });
});

describe('tuning', () => {
  const tune = (limits) =>
    tuneLevels(limits.length, async (view, tolerance) => ({
      areaChange: 0,
      ssim: 1,
      passes: tolerance <= limits[view],
    }));

  test.each([[[1, 3, 3]], [[3, 1, 2]], [[3, 2, 1]]])(
    'comes within one step of the strictest of %j',
    async (limits) => {
      const { tolerance, likeness } = await tune(limits);
      expect(likeness.passes).toBe(true);
      expect(tolerance).toBeLessThanOrEqual(1);
      expect(tolerance * 2 ** 0.25).toBeGreaterThan(1);
    },
  );

  test('falls back to full detail', async () => {
    expect(await tune([1, 0])).toMatchObject({ tolerance: 0, likeness: { passes: true } });
    expect(await tune([-1])).toMatchObject({ tolerance: 0, likeness: { passes: false } });
  });
});

describe('targets', () => {
  const [anyPeer, fullPeer] = TARGETS;
  const race = (ours, levels) =>
    cell({
      'rigstage-webgpu': ours,
      'three-webgl': timed(200),
      babylon: timed(160),
      'babylon-levels': levels,
    });

  test('take the fastest rival of each headline cell', () => {
    const cells = [
      race(timed(10), timed(80)),
      race(timed(40), timed(80)),
      { ...race(timed(900), timed(1)), headline: false },
    ];
    expect(score(cells, anyPeer)).toEqual({
      mean: expect.closeTo(4),
      worst: 2,
      counted: 2,
      cells: 2,
      met: true,
    });
    expect(score(cells, fullPeer).mean).toBeCloseTo(8);
  });

  test('pass over a rival whose picture fails', () => {
    expect(score([race(timed(10), timed(1, { flaw: 'fails' }))], anyPeer).mean).toBeCloseTo(16);
  });

  test('are missed if one of our pictures fails, or one cell is under the floor', () => {
    const good = race(timed(1), timed(80));
    expect(score([good, race(timed(1, { flaw: 'fails' }), timed(80))], anyPeer)).toMatchObject({
      counted: 1,
      met: false,
    });
    expect(score([good, race(timed(100), timed(80))], anyPeer)).toMatchObject({ worst: 0.8, met: false });
  });
});

test('heap a member is the slope between two counts of one model', () => {
  const weighed = (count, heapBytes, model = 'robot') => cell({ babylon: { heapBytes } }, { count, model });
  const cells = [weighed(500, 9000), weighed(1100, 14000), weighed(100, 4000), weighed(9000, 1, 'Fox')];
  expect(heapPerMember(cells, 'babylon').bytes).toBe(10);
  expect(heapPerMember(cells.slice(0, 1), 'babylon')).toBeUndefined();
});

test('a contestant that draws nothing, or too little, does not count', () => {
  const results = Object.fromEntries(
    [1000, 1020, 990, 1000, 500, 0].map((coveredArea, i) => [i, { coveredArea }]),
  );
  markStrays(cell(results));
  expect(Object.values(results).flatMap(({ flaw }) => flaw ?? [])).toEqual([
    'covers 50% of the usual area',
    'draws nothing',
  ]);
});

test('a huge cell is skipped only if a smaller one shows that it would be slow', () => {
  const huge = cell({}, { count: 50_000 });
  expect(reasonToSkip('babylon', huge, [cell({ babylon: timed(900) })])).toContain('90 s');
  expect(reasonToSkip('babylon', huge, [cell({ babylon: timed(9) })])).toBeUndefined();
  expect(reasonToSkip('babylon', huge, [])).toBeUndefined();
});

test('the report replaces only what is between the marks', () => {
  const page = (middle) => `Before\n<!-- bench:start -->${middle}<!-- bench:end -->\nAfter`;
  expect(withReport(page('\nold\n'), 'new $1')).toBe(page('\n\nnew $1\n\n'));
  expect(withReport('No marks', 'new')).toBeUndefined();
});
