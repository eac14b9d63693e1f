import { array, assert, constantFrom, integer, property, record } from 'fast-check';
import { expect, test } from 'vitest';
import { planRounds } from '../../src/engine/chunks.ts';
import { Feature } from '../../src/engine/pack/features.ts';
import { totalsOf } from '../../src/engine/scene/crowd-totals.ts';

const LEVELS = 2;
const CAPACITY = 128;
const entry = record({
  count: integer({ min: 0, max: 60 }),
  stride: integer({ min: 1, max: 64 }),
  opaque: constantFrom([], [{ features: 0 }], [{ features: 0 }, { features: 0 }]),
  blended: constantFrom([], [{ features: Feature.BLENDED }]),
}).map(({ count, stride, opaque, blended }) => {
  const motion = { stride, jointStride: stride, rows: [] };
  const model = { motion, batches: [...opaque, ...blended], detail: { levels: Array(LEVELS), rows: [] } };
  return { count, opaque, blended, crowd: { model, count } };
});
const endOf = ({ entry, firstEntry, count }) => firstEntry + count * entry.crowd.model.motion.stride;
const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

/** Calls `check` with the rounds of many scenes. */
function forAllScenes(check) {
  const plan = (entries, alignment) => {
    const shape = { capacity: CAPACITY, alignment };
    check(
      planRounds(entries, entries, ({ count }) => count, shape),
      entries,
      shape,
    );
  };
  assert(property(array(entry, { maxLength: 5 }), constantFrom(1, 32), plan), { numRuns: 300 });
}

test('every member is drawn once, opaque parts first, and no two share a palette entry', () => {
  forAllScenes((rounds, entries, { alignment }) => {
    const members = (of, phase, skip, length) =>
      Array.from({ length }, (_, i) => `${entries.indexOf(of)} ${phase} ${skip + i}`);
    const drawn = rounds
      .flat()
      .flatMap(({ entry, phase, skip, count }) => members(entry, phase, skip, count));
    const all = (phase) => entries.flatMap((of) => members(of, phase, 0, of[phase].length && of.count));
    expect(drawn).toEqual([...all('opaque'), ...all('blended')]);
    for (const chunks of rounds) {
      let end = 0;
      for (const chunk of chunks) {
        expect([chunk.firstEntry >= end, chunk.firstEntry % alignment]).toEqual([true, 0]);
        end = endOf(chunk);
      }
      expect(end).toBeLessThanOrEqual(CAPACITY);
    }
  });
});

test('the totals that memory is reserved by hold every plan', () => {
  forAllScenes((rounds, entries, shape) => {
    const totals = totalsOf(
      entries.map(({ crowd }) => crowd),
      shape,
    );
    const chunks = rounds.flat();
    const groupsOf = ({ phase, count }) => (phase === 'opaque' ? Math.min(count, 2 * LEVELS) : 1);
    const opaqueMembers = (round) => sum(round, ({ phase, count }) => (phase === 'opaque' ? count : 0));
    const planned = {
      rounds: rounds.length,
      chunks: chunks.length,
      draws: sum(chunks, (chunk) => chunk.entry[chunk.phase].length * groupsOf(chunk)),
      paletteEntries: Math.max(0, ...chunks.map(endOf)),
      posedMembers: Math.max(0, ...rounds.map(opaqueMembers)),
    };
    for (const [name, amount] of Object.entries(planned))
      expect(totals[name], name).toBeGreaterThanOrEqual(amount);
  });
});
