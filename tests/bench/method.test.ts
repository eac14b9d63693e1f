import { describe, expect, test } from 'vitest';
import { tuneLevels, verifyLevels } from '../../bench/picture/tune-levels.ts';
import { withReport } from '../../bench/publish.ts';
import { drawChart } from '../../bench/report/chart.ts';
import { otherTargets, score } from '../../bench/report/targets.ts';
import { flawOf, withCell } from '../../bench/run/results.ts';
import { stealBetween, withoutSteal } from '../../bench/run/steal.ts';
import { geometricMean, median, spreadOf } from '../../bench/statistics.ts';

const GOOD = { area: 0, colour: 0, ssim: [0], flicker: 0 };
const BAD = { ...GOOD, area: -0.2 };
const timed = (time, measures = GOOD) => ({ timing: { frameTimes: [time] }, measures });
const cell = (results, more = {}) => ({
  gpu: 'swiftshader',
  group: 'headline',
  model: 'robot',
  count: 500,
  variant: 'plain',
  camera: 'whole',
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
  const upTo = (limit) => async (tolerance) => (tolerance <= limit ? GOOD : BAD);

  test.each([undefined, 0, 0.2, 6.4])(
    'from a guess of %s comes within a step of the limit',
    async (guess) => {
      expect(await tuneLevels(guess, upTo(1))).toEqual({ tolerance: 0.951, measures: GOOD });
    },
  );

  test('looks past a single failure', async () => {
    const withGap = async (tolerance) => (tolerance === 0.4 ? BAD : upTo(0.8)(tolerance));
    expect((await tuneLevels(0.2, withGap)).tolerance).toBe(0.8);
  });

  test('keeps a stored tolerance that passes, and otherwise falls back as far as full detail', async () => {
    expect((await verifyLevels(0.4, upTo(1))).tolerance).toBe(0.4);
    expect((await verifyLevels(1.6, upTo(1))).tolerance).toBe(0.951);
    expect(await verifyLevels(0.4, upTo(-1))).toEqual({ tolerance: 0, measures: BAD });
  });
});

describe('targets', () => {
  const target = { gpu: 'swiftshader', ours: 'rigstage-webgpu', goal: { mean: 2, worst: 1 } };
  const versus = (ours, babylon, more) =>
    cell({ 'rigstage-webgpu': ours, 'three-webgl': timed(160), babylon }, more);

  test('take the fastest peer of each headline cell on their GPU', () => {
    const cells = [
      versus(timed(10), timed(80)),
      versus(timed(80), timed(900)),
      versus(timed(900), timed(1), { group: 'small' }),
      versus(timed(900), timed(1), { gpu: 'llvmpipe' }),
    ];
    expect(score(cells, target, 2)).toEqual({
      mean: expect.closeTo(4),
      worst: 2,
      counted: 2,
      cells: 2,
      met: true,
    });
    expect(score(cells, target)).toMatchObject({ cells: 12, met: false });
  });

  test('pass over a peer whose picture fails', () => {
    expect(score([versus(timed(10), timed(1, BAD))], target).mean).toBeCloseTo(16);
  });

  test('are missed if one of our pictures fails or is untested, or one cell is under the floor', () => {
    const beside = (ours) => score([versus(timed(1), timed(80)), versus(ours, timed(80))], target, 2);
    expect(beside(timed(1, BAD))).toMatchObject({ counted: 1, met: false });
    expect(beside(timed(1, null))).toMatchObject({ counted: 1, met: false });
    expect(beside(timed(100))).toMatchObject({ worst: 0.8, met: false });
  });

  test("hold a huge crowd against the peers' small one", () => {
    const huge = cell({ 'rigstage-webgpu': timed(40) }, { group: 'scale', count: 100_000 });
    const [tenth, million] = otherTargets(
      [versus(timed(1), timed(80)), huge],
      'swiftshader',
      'rigstage-webgpu',
    );
    expect([tenth.value, million.value]).toEqual([2, undefined]);
  });

  test('are charted with a dot on the line of their lead', () => {
    const svg = drawChart([versus(timed(20), timed(80))]);
    expect(svg).toContain(`<circle cx="${svg.match(/<text x="(\d+)"[^>]*>4x</)[1]}"`);
  });
});

test('a library that draws nothing, or too little, does not count', () => {
  const areas = {
    babylon: 1000,
    'three-webgl': 1020,
    'three-webgpu': 1000,
    'instanced-mesh2': 500,
    'rigstage-webgpu': 0,
  };
  const drawn = cell(
    Object.fromEntries(Object.entries(areas).map(([name, coveredArea]) => [name, { coveredArea }])),
  );
  expect(Object.keys(areas).flatMap((name) => flawOf(drawn, name) ?? [])).toEqual([
    'covers 50% of the usual area',
    'draws nothing',
  ]);
});

test('a part of a run replaces only what it measured', () => {
  const other = cell({ babylon: timed(7) }, { gpu: 'llvmpipe' });
  const stored = [
    cell({ babylon: timed(9), 'rigstage-webgpu': timed(5), 'rigstage-webgl2': timed(6) }),
    other,
  ];
  const fresh = cell({ 'rigstage-webgpu': { measures: BAD }, 'rigstage-webgl2': { error: 'Lost' } });
  expect(withCell(stored, fresh)).toEqual([
    cell({ babylon: timed(9), 'rigstage-webgpu': timed(5, BAD), 'rigstage-webgl2': { error: 'Lost' } }),
    other,
  ]);
});

test('the report replaces only what is between the marks', () => {
  const page = (middle) => `Before\n<!-- bench:start -->${middle}<!-- bench:end -->\nAfter`;
  expect(withReport(page('\nold\n'), 'new $1')).toBe(page('\n\nnew $1\n\n'));
  expect(withReport('No marks', 'new')).toBeUndefined();
});
