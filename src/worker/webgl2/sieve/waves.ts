import type { Run } from '../gl-roster.ts';

/** In a crowd that stands on a plane, each wave then reaches about 1.6 times as far as the one before. */
const GROWTH = 2.5;
/** A wave costs a copy of the depths and a wait for the GPU, which fewer triangles do not repay. */
const FEWEST_IN_A_WAVE = 30_000;

/** The first `count` members of a run, and the rest. Either may be left out, if it is empty. */
function split(run: Run, count: number): [front: Run[], rest: Run[]] {
  if (count <= 0) return [[], [run]];
  if (count >= run.count) return [[run], []];
  const rest = {
    count: run.count - count,
    rank: run.rank + count,
    firstEntry: run.firstEntry + count * run.stride,
  };
  return [[{ ...run, count }], [{ ...run, ...rest }]];
}

/**
 * Parts a round's runs into waves, nearest first, so that each can be sifted against what those before have drawn.
 * Crowds with no near member, and so all blended parts, stay in their order in the last wave.
 * `worth` gives the triangles that sifting a run would test.
 */
export function cutWaves(runs: readonly Run[], worth: (run: Run) => number): (readonly Run[])[] {
  const waves: Run[][] = [];
  let left = runs;
  for (let reach = 1; left.some(({ near }) => near > 0); reach *= GROWTH) {
    const halves = left.map((run) => split(run, Math.round(reach * run.near) - run.rank));
    const [wave, rest] = [0, 1].map((half) => halves.flatMap((pair) => pair[half]));
    if (rest.reduce((sum, run) => sum + worth(run), 0) < FEWEST_IN_A_WAVE) break;
    if (wave.length > 0) waves.push(wave);
    left = rest;
  }
  return [...waves, left];
}
