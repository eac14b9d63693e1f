import { expect, test } from 'vitest';
import { readSettings, writeSettings } from '../../../src/ui/lab/settings.ts';

const read = (query) => readSettings(new URLSearchParams(query));

test('every setting survives the URL', () => {
  const query =
    'view=lab&test=split&figure=varied&camera=close&detail=full&antialias=off&rasterizer=compute&backend=webgl2&fps=144&count=77&upto=300';
  expect(String(writeSettings(read(query)))).toBe(query);
});

test('defaults and an opened file are left out', () => {
  expect(String(writeSettings({ ...read(''), figure: 'file' }))).toBe('view=lab');
});

test.each([
  'count=',
  'count=abc',
  'count=-4',
  'count=0',
  'count=12px',
  'upto=Infinity0',
  'fps=61',
  'figure=file',
  'test=constructor',
  'backend=WebGL',
])('%s is ignored', (query) => expect(read(query)).toEqual(read('')));

test('a count is rounded, and kept to a million', () => {
  expect(read('count=2.6&upto=1e9')).toMatchObject({ count: 3, upto: 1_000_000 });
});
