import { expect, test } from 'vitest';
import { ChangedRanges } from '../../src/engine/members/changed-ranges.ts';

test('edits far apart stay apart, and those that touch are joined', () => {
  const changed = new ChangedRanges();
  for (const [first, end] of [
    [99_999, 100_000],
    [0, 50],
    [10, 20],
    [50, 51],
  ])
    changed.add(first, end);
  expect(changed.take()).toEqual([
    [0, 51],
    [99_999, 100_000],
  ]);
  expect(changed.take()).toEqual([]);
});

test('very many scattered edits become few ranges', () => {
  const changed = new ChangedRanges();
  for (let member = 0; member < 1e6; member += 100) changed.add(member, member + 1);
  const ranges = changed.take();
  expect([ranges[0][0], ranges.at(-1)[1]]).toEqual([0, 999_901]);
  expect(ranges.length).toBeLessThanOrEqual(2048);
});
