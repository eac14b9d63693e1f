import { expect, test } from 'vitest';
import { createVariedRig } from '../../src/figures/varied.ts';
import { checkRig } from '../../src/rig/check/check-rig.ts';

const rigs = Array.from({ length: 40 }, (_, seed) => createVariedRig(seed));

test('a seed always gives the same rig', () => {
  expect(createVariedRig(7)).toEqual(rigs[7]);
});

test('every rig is valid, stands on the ground and is 1.7 tall', () => {
  for (const rig of rigs) {
    checkRig(rig);
    const heights = rig.parts.flatMap(({ mesh }) => [...mesh.positions.filter((_, i) => i % 3 === 1)]);
    expect(Math.min(...heights)).toBeCloseTo(0, 5);
    expect(Math.max(...heights)).toBeCloseTo(1.7, 2);
  }
});

test('no two rigs share a mesh, a skeleton or a clip', () => {
  const distinct = (describe) => new Set(rigs.map(describe)).size;
  expect(distinct((rig) => rig.parts[0].mesh.positions.join())).toBe(rigs.length);
  expect(distinct((rig) => JSON.stringify(rig.joints))).toBe(rigs.length);
  for (const clip of [0, 1, 2]) {
    expect(distinct((rig) => rig.clips[clip].duration)).toBe(rigs.length);
    expect(distinct((rig) => rig.clips[clip].tracks.at(-1).values.join())).toBe(rigs.length);
  }
});

test('an added sway ends as it began, so that the clip loops', () => {
  for (const { duration, tracks } of rigs[3].clips) {
    const { times, values } = tracks.at(-1);
    expect(times.at(-1)).toBeCloseTo(duration, 5);
    expect(values.at(-2)).toBe(values[1]);
  }
});
