import { expect, test } from 'vitest';
import { boundBoxes } from '../../src/rig/bound-boxes.ts';
import { sampleBounds } from '../../src/rig/bounds.ts';
import { jointRanges } from '../../src/rig/joint-ranges.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';

/** One point, 2 along x from the root, on a joint that is listed before its parent. */
function boundsWith(...clips) {
  const rig = {
    name: 'arm',
    joints: [
      createJoint('hand', 2, { translation: [1, 0, 0] }),
      createJoint('root', -1),
      createJoint('elbow', 1, { translation: [1, 0, 0] }),
    ],
    parts: [{ joint: 0, mesh: { positions: new Float32Array(9) }, material: createMaterial() }],
    clips: clips.map((track) => ({ name: '', duration: 1, tracks: [track] })),
  };
  const { min, max } = sampleBounds(rig, boundBoxes(rig, jointRanges(rig))).animated;
  return [...min, ...max].map((value) => Math.round(1000 * value) / 1000 + 0);
}

const keys = (...values) => ({
  interpolation: 'linear',
  times: new Float32Array([0, 1]),
  values: new Float32Array(values),
});
const quarterTurn = { joint: 1, property: 'angle', axis: [0, 0, 1], ...keys(0, 90) };

test('turns do not add up from sample to sample', () => {
  expect(boundsWith(quarterTurn)).toEqual([0, 0, 0, 2, 2, 0]);
});

test('a clip starts from rest, wherever the one before it ended', () => {
  const stretch = { joint: 0, property: 'translation', ...keys(1, 0, 0, 6, 0, 0) };
  expect(boundsWith(quarterTurn, stretch)).toEqual([0, 0, 0, 7, 2, 0]);
  expect(boundsWith(stretch, quarterTurn)).toEqual([0, 0, 0, 7, 2, 0]);
});
