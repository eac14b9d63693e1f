import { expect, test } from 'vitest';
import { isSoftware } from '../../../src/ui/lab/device.ts';
import { reportToCsv, toCsv } from '../../../src/ui/lab/results/report.ts';
import { capacitySummary, liveSummary } from '../../../src/ui/lab/results/summaries.ts';
import { readSettings } from '../../../src/ui/lab/settings.ts';

const timing = { frames: 20, median: 40, p95: 45, p99: 49, script: 0.5, gpu: undefined };

test('fields are quoted where they must be, and numbers stay numbers', () => {
  expect(
    toCsv([
      ['a,b', 'say "hi"', 'two\nlines', 'a-b'],
      [-1.5, 0.1 + 0.2, undefined, Number.NaN],
    ]),
  ).toBe('"a,b","say ""hi""","two\nlines",a-b\r\n-1.5,0.3,,\r\n');
});

test.each([
  ['=1+1', "'=1+1"],
  ['+1', "'+1"],
  ['-1', "'-1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  [' =1', "' =1"],
  ['fox;=1', `"fox;'=1"`],
  ['fox\t=1', `"fox\t'=1"`],
])('%j is no formula', (name, field) => expect(toCsv([[name]])).toBe(`${field}\r\n`));

test('a comparison gives a row for each count and back end, skipped or not', () => {
  const csv = reportToCsv({
    date: 'today',
    figure: '=fox',
    settings: readSettings(new URLSearchParams()),
    device: { browser: 'B', apis: [{ backend: 'webgpu', adapter: 'A' }] },
    results: {
      compare: {
        backends: ['webgpu', 'webgl2'],
        size: [8, 6],
        rows: [{ count: 10, timings: { webgpu: timing } }],
      },
    },
  });
  const [names, ...rows] = csv
    .trim()
    .split('\r\n')
    .map((line) => line.split(','));
  expect(rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])))).toMatchObject(
    [
      { figure: "'=fox", backend: 'webgpu', adapter: 'A', count: '10', p95_ms: '45', gpu_ms: '', width: '8' },
      { backend: 'webgl2', median_ms: '', note: 'skipped as too slow', browser: 'B' },
    ],
  );
});

test('a search that finds none says so', () => {
  const result = { backend: 'webgl2', count: 0, fps: 120, timing, size: [8, 6] };
  expect(capacitySummary(result, { nouns: ['fox', 'foxes'] }).headline).toBe(
    'Even 1 fox misses 120 fps on WebGL2',
  );
});

test.each([
  ['google swiftshader', true],
  ['llvmpipe (LLVM 15.0.6, 256 bits)', true],
  ['ANGLE (Microsoft, Microsoft Basic Render Driver)', true],
  ['apple metal-3', false],
  ['ANGLE (NVIDIA, NVIDIA GeForce RTX 3060 Direct3D11)', false],
])('%s is software: %s', (adapter, expected) => expect(isSoftware({ adapter })).toBe(expected));

test.each([
  [16.6, '16.6 ms: within the 16.7 ms'],
  [16.7, '16.7 ms: just the 16.7 ms'],
  [16.8, '16.8 ms: over the 16.7 ms'],
])('at 60 fps, a frame of %d ms takes %s', (frameTime, words) => {
  const live = { backend: 'webgl2', stats: { frameTime, fps: 59, members: 2 } };
  expect(liveSummary(live, 60, { nouns: ['robot', 'robots'] }).detail).toContain(words);
});

test('a stress result says how many members were in view, if not all were', () => {
  const live = (visible) => ({
    backend: 'webgl2',
    size: [9, 9],
    stats: { frameTime: 4, fps: 60, members: 200, visible },
  });
  const headline = (visible) => liveSummary(live(visible), 60, { nouns: ['robot', 'robots'] }).headline;
  const csv = (visible) =>
    reportToCsv({
      settings: readSettings(new URLSearchParams()),
      device: { apis: [] },
      results: { live: live(visible) },
    });
  expect(headline(3)).toContain('200 robots, 3 in view, at');
  expect(csv(3)).toContain(',3 in view,');
  expect(headline(200) + csv(200)).not.toContain('in view');
});
