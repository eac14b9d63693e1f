import fc from 'fast-check';
import { expect, test } from 'vitest';
import { NOBODY } from '../../src/worker/shortcut-trial.ts';
import { cutPieces, MOST_BLOCKS, MOST_PLACES, TEXELS_A_BLOCK } from '../../src/worker/webgl2/sieve/pieces.ts';
import { thinRounds } from '../../src/worker/webgl2/sieve/thin-rounds.ts';
import { cutWaves } from '../../src/worker/webgl2/sieve/waves.ts';
import { constantsOf } from './wgsl.ts';

const STRIDE = 10;

/** Members of a mesh of separate triangles, whose vertices start at 30. */
function run({ count, triangles = 1000, rank = 0, near = 0, name = 'a' }) {
  const indices = Uint32Array.from({ length: 6 + 3 * triangles }, (_, corner) => 24 + corner);
  const chunk = { batches: [{ index: 0 }], troupe: { detail: { indices } } };
  const level = { ranges: [[6, 3 * triangles]] };
  return { name, chunk, level, count, rank, near, stride: STRIDE, firstEntry: STRIDE * rank };
}

test('a block is as large as the shaders take it to be', () => {
  expect(constantsOf('sieve/piece')).toMatchObject({
    TEXELS_A_BLOCK,
    MARKS_A_TEXEL: 128,
    FIRST_LEAF: 1 + 4 + 16 + 64 + 256,
  });
});

test('a run is cut where its vertices fill the texture, and each piece starts a block', () => {
  const most = Math.floor(MOST_PLACES / 3000);
  expect(cutPieces([run({ count: most + 100, rank: 5 })])).toMatchObject([
    { members: most, firstEntry: 50, mesh: [30, 3000, 2, 1000], firstBlock: 0, endBlock: 3 },
    { members: 100, firstEntry: 50 + STRIDE * most, firstBlock: 3, endBlock: 4 },
  ]);
});

test.each([
  ['too few triangles', { count: 4 }],
  ['more vertices than fit', { count: 1, triangles: Math.ceil(MOST_PLACES / 3) }],
  ['more blocks than fit', { count: 132 * MOST_BLOCKS }],
])('a run with %s is left whole to the plain way', (_, shape) => {
  const last = run({ count: 10 });
  expect(cutPieces([run(shape), last])).toMatchObject([{ run: last, firstBlock: 0, endBlock: 1 }]);
});

const worth = ({ count }) => 1000 * count;
const countsOf = (waves) => waves.map((wave) => wave.map(({ count }) => count));

test('waves grow from the near members, until too few triangles are left', () => {
  expect(countsOf(cutWaves([run({ count: 120, near: 8 })], worth))).toEqual([[8], [12], [30], [70]]);
  expect(countsOf(cutWaves([run({ count: 30, near: 8 })], worth))).toEqual([[30]]);
  expect(countsOf(cutWaves([run({ count: 900 })], worth))).toEqual([[900]]);
});

test('waves hold every member once, and end with the crowds that have none near, in their order', () => {
  const crowd = fc.record({
    near: fc.nat(20),
    counts: fc.array(fc.integer({ min: 1, max: 80 }), { maxLength: 3 }),
  });
  const membersOf = (runs) =>
    runs.flatMap(({ name, count, firstEntry }) =>
      Array.from({ length: count }, (_, i) => `${name} ${firstEntry + STRIDE * i}`),
    );
  fc.assert(
    fc.property(fc.array(crowd, { maxLength: 4 }), (crowds) => {
      const runs = crowds.flatMap(({ near, counts }, name) =>
        counts.map((count, level) =>
          run({ name, count, near, triangles: 1, rank: counts.slice(0, level).reduce((a, b) => a + b, 0) }),
        ),
      );
      const waves = cutWaves(runs, worth);
      expect(membersOf(waves.flat()).sort()).toEqual(membersOf(runs).sort());
      expect(waves.at(-1).filter(({ near }) => near === 0)).toEqual(runs.filter(({ near }) => near === 0));
    }),
  );
});

test.each([
  ['a large crowd', [90], 3, [30]],
  ['one large figure', [1], 3, [1]],
  ['many crowds of one', [1, 1, 1, 1, 1, 1], 3, [1, 0, 0, 1, 0, 0]],
  ['nobody', [90, 1], NOBODY, [0, 0]],
])('a trial takes its share of %s', (_, counts, thinning, taken) => {
  const [{ runs }] = thinRounds([{ runs: counts.map((count) => run({ count })) }], thinning);
  expect(countsOf([runs])).toEqual([taken]);
});
