import { expect, test } from 'vitest';
import { vec3 } from 'wgpu-matrix';
import { mergeFigure } from '../../bench/page/figure/merge-figure.ts';
import { paletteOf, skinPositions } from '../../bench/page/figure/pose-figure.ts';
import { createRobot } from '../../src/figures/index.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { samplePose, worldMatrices } from '../../src/rig/sample/sample-pose.ts';

test('peers get the posed triangles of the rig, in one mesh a material', () => {
  const rig = createRobot();
  const pose = [{ clip: rig.clips[2], time: 1.3, weight: 1 }];
  const cornerSum = (indices, place) =>
    indices.reduce((sum, index) => vec3.add(sum, place(index), sum), [0, 0, 0]);
  const total = (sums) => sums.reduce((sum, next) => vec3.add(sum, next, sum));

  const worlds = worldMatrices(rig, samplePose(rig, pose));
  const expected = rig.parts.map(({ joint, mesh }) =>
    cornerSum(mesh.indices, (index) => vec3.transformMat4(mesh.positions.subarray(3 * index), worlds[joint])),
  );
  const figure = mergeFigure(rig);
  const merged = figure.batches.map((batch) => {
    const skinned = skinPositions(batch, paletteOf(figure, pose));
    return cornerSum(batch.indices, (index) => skinned.subarray(3 * index));
  });
  expect(merged).toHaveLength(2);
  expect(total(merged)).toEqual(total(expected).map((value) => expect.closeTo(value, 2)));
});

test('loose triangles are welded', () => {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0);
  const parts = [{ joint: 0, mesh: { positions }, material: createMaterial() }];
  const [batch] = mergeFigure({
    name: 'Square',
    joints: [createJoint('Root', -1)],
    parts,
    clips: [],
  }).batches;
  expect(batch.indices).toHaveLength(6);
  expect(batch.attributes.positions).toHaveLength(12);
});
