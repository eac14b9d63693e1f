import { array, assert, constantFrom, integer, property, record } from 'fast-check';
import { expect, test } from 'vitest';
import { planRounds } from '../../src/engine/chunks.ts';

const troupe = record({
  count: integer({ min: 0, max: 60 }),
  stride: integer({ min: 1, max: 64 }),
  opaque: constantFrom([], [{}]),
  blended: constantFrom([], [{}]),
}).map((made) => ({ ...made, crowd: { model: { motion: made } } }));

test('every member is drawn once, opaque parts first, and no two share a palette entry', () => {
  const check = (troupes, alignment) => {
    const rounds = planRounds(troupes, troupes, ({ count }) => count, { capacity: 128, alignment });
    const name = (of, blended, member) => `${troupes.indexOf(of)} ${blended} ${member}`;
    const members = (of, blended, skip, length) =>
      Array.from({ length }, (_, i) => name(of, blended, skip + i));
    const drawn = rounds.flatMap(({ chunks }) =>
      chunks.flatMap((c) => members(c.troupe, c.blended, c.skip, c.count)),
    );
    const all = (kind) =>
      troupes.flatMap((of) => members(of, kind === 'blended', 0, of.count * of[kind].length));
    expect(drawn).toEqual([...all('opaque'), ...all('blended')]);
    for (const { chunks, entries } of rounds) {
      let end = 0;
      for (const chunk of chunks) {
        expect([chunk.firstEntry >= end, chunk.firstEntry % alignment]).toEqual([true, 0]);
        end = chunk.firstEntry + chunk.count * chunk.troupe.stride;
      }
      expect(end <= entries && entries <= 128).toBe(true);
    }
  };
  assert(property(array(troupe, { maxLength: 5 }), constantFrom(1, 32), check));
});
