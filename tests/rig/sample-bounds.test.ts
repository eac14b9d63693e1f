import { expect, test } from 'vitest';
import { vec3 } from 'wgpu-matrix';
import { boundBoxes } from '../../src/rig/bounds/bound-boxes.ts';
import { sampleBounds } from '../../src/rig/bounds/bounds.ts';
import { Box, overhang, sizeOf } from '../../src/rig/bounds/box.ts';
import { jointRanges } from '../../src/rig/bounds/joint-ranges.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';
import { runAtOnce } from '../../src/rig/threads/time-slice.ts';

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
  const { min, max } = runAtOnce(sampleBounds(rig, boundBoxes(rig, jointRanges(rig)))).animated;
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

test('a one-key twitch counts, however many clips and keys there are', () => {
  const times = Float32Array.from({ length: 301 }, (_, key) => key / 300);
  const twitching = (degrees) => ({
    ...quarterTurn,
    times,
    values: times.map((_, key) => (key === 137 ? degrees : 0)),
  });
  const clips = Array.from({ length: 1000 }, (_, clip) => twitching(clip === 613 ? 90 : 10));
  expect(boundsWith(...clips)).toEqual([0, 0, 0, 2, 2, 0]);
});

test.each([360, 240 * 360, 1e9])('a spin of %i degrees between two keys counts all round', (degrees) => {
  const bounds = boundsWith({ ...quarterTurn, ...keys(0, degrees) });
  for (const [at, side] of [-2, -2, 0, 2, 2, 0].entries())
    if (side !== 0) expect(bounds[at]).toBeCloseTo(side, 2);
});

test('the pose just before a jump counts', () => {
  const times = new Float32Array([0, 0.3, 0.3, 1]);
  const values = new Float32Array([1, 0, 0, 1, 5, 0, 1, 0, 0, 1, 0, 0]);
  expect(boundsWith({ joint: 0, property: 'translation', interpolation: 'linear', times, values })).toEqual([
    2, 0, 0, 2, 5, 0,
  ]);
});

test('a still track counts if it holds its joint away from rest', () => {
  const held = (x) => ({ joint: 0, property: 'translation', ...keys(x, 0, 0, x, 0, 0) });
  expect(boundsWith(held(1))).toEqual([2, 0, 0, 2, 0, 0]);
  expect(boundsWith(held(1.01))).toEqual([2, 0, 0, 2.01, 0, 0]);
});

/** A tree of joints that each carry one point or two, under tracks of every kind with keys at times of their own. */
function randomRig(seed, jointCount) {
  let state = seed * 7919;
  const random = (low = -1, high = 1) => {
    state = (state * 48_271) % 2_147_483_647;
    return low + ((high - low) * state) / 2_147_483_647;
  };
  const several = (length, low, high) => Array.from({ length }, () => random(low, high));
  const unit = (vector) => vector.map((part) => part / Math.hypot(...vector));
  const VALUES = {
    translation: () => several(3),
    rotation: () => unit(several(4)),
    scale: () => several(3, 0.5, 1.5),
    angle: () => several(1, -300, 300),
  };
  const trackOf = (joint, property) => {
    const interpolation = ['step', 'linear', 'cubic'][Math.floor(random(0, 3))];
    const times = Float32Array.from(several(Math.floor(random(1, 6)), 0, 1.1)).sort();
    const key = () => (interpolation === 'cubic' ? [0, 1, 2] : [0]).flatMap(VALUES[property]);
    const values = Float32Array.from([...times].flatMap(key));
    return { joint, property, interpolation, times, values, axis: several(3) };
  };
  const joints = Array.from({ length: jointCount }, (_, joint) =>
    createJoint('', Math.max(joint - Math.floor(random(1, 3)), -1), { translation: several(3) }),
  );
  const clip = () => ({
    name: '',
    duration: 1,
    tracks: joints.flatMap((_, joint) =>
      Object.keys(VALUES).flatMap((property) => (random() > 0.2 ? trackOf(joint, property) : [])),
    ),
  });
  const carriers = [...joints.keys(), ...joints.keys()].slice(0, Math.ceil(1.5 * jointCount));
  const parts = carriers.map((joint) => ({ joint, mesh: { positions: Float32Array.from(several(3)) } }));
  return { joints, parts, clips: [clip(), clip()] };
}

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])(
  'random rig %i: the bounds are those of 4,000 poses a clip',
  (seed) => {
    const rig = randomRig(seed, 1 + (seed % 6));
    const dense = new Box();
    const poses = rig.clips.flatMap((clip) =>
      Array.from({ length: 4001 }, (_, step) => [{ clip, time: step / 4000, weight: 1 }]),
    );
    for (const clips of [[], ...poses]) {
      const worlds = worldMatrices(rig, samplePose(rig, clips));
      for (const { joint, mesh } of rig.parts)
        dense.add(...vec3.transformMat4(mesh.positions, worlds[joint]));
    }
    const { animated } = runAtOnce(sampleBounds(rig, boundBoxes(rig, jointRanges(rig))));
    const size = Math.max(...sizeOf(dense));
    expect(overhang(dense, animated) / size).toBeLessThan(4e-4);
    expect(overhang(animated, dense) / size).toBeLessThan(0.02);
  },
);
