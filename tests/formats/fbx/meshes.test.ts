import { describe, expect, test } from 'vitest';
import { expectNumbers, expectWarnings } from '../gltf/tiny-gltf.ts';
import { areaOf, perCorner } from '../obj/tiny-obj.ts';
import { posedPoints } from './pose.ts';
import { layer, moved, slotLayer, TinyFbx, TRIANGLE } from './tiny-fbx.ts';

const TWO = {
  points: [0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0],
  faces: [
    [0, 1, 2],
    [0, 2, 3],
  ],
};

async function meshOf(shape, ...layers) {
  const fbx = new TinyFbx();
  fbx.geometry(fbx.node('mesh'), shape, ...layers);
  return (await fbx.read()).rig.parts[0].mesh;
}

describe('layers', () => {
  const uvs = [0, 1, 2, 3, 4, 5].flatMap((u) => [u, 0.25]);

  test.each([
    ['ByPolygonVertex', undefined, [0, 1, 2, 3, 4, 5]],
    ['ByPolygonVertex', [5, 4, 3, 5, 3, 1], [5, 4, 3, 5, 3, 1]],
    ['ByPolygonVertex', [5, -1, 9, 5], [5, 0, 0, 5, 0, 0]],
    ['ByVertice', undefined, [0, 1, 2, 0, 2, 3]],
    ['ByVertex', [3, 2, 1, 5], [3, 2, 1, 3, 1, 5]],
    ['ByPolygon', undefined, [0, 0, 0, 1, 1, 1]],
    ['ByPolygon', [4, 2], [4, 4, 4, 2, 2, 2]],
    ['AllSame', [3], [3, 3, 3, 3, 3, 3]],
  ])('%s with the index %j', async (mapping, index, expected) => {
    const mesh = await meshOf(TWO, layer('UV', mapping, uvs, index));
    expect(perCorner(mesh, mesh.uvs[0], 2).filter((_, i) => i % 2 === 0)).toEqual(expected);
    expect(mesh.uvs[0][1]).toBe(0.75);
  });

  test('corners with equal values share a vertex', async () => {
    const mesh = await meshOf(TWO, layer('Normal', 'ByPolygonVertex', Array(6).fill([0, 0, 2]).flat()));
    expect([...mesh.normals]).toEqual(Array(4).fill([0, 0, 1]).flat());
  });

  test('colours become linear, and a layer that is all black is not used', async () => {
    const { colors } = await meshOf(TRIANGLE, layer('Color', 'AllSame', [1, 0.5, 0, 0.5]));
    expectNumbers(colors.subarray(0, 4), [1, 0.214, 0, 0.5], 3);
    expect((await meshOf(TRIANGLE, layer('Color', 'AllSame', [0, 0, 0, 1]))).colors).toBeUndefined();
  });

  test('normals and uvs that are no numbers do not cost the mesh', async () => {
    const mesh = await meshOf(
      TRIANGLE,
      layer('Normal', 'ByVertice', [Number.NaN, 0, 0, 0, 0, 1, 0, 0, 1]),
      layer('UV', 'AllSame', [Number.NaN, 1]),
    );
    expect([...mesh.normals.subarray(0, 6), ...mesh.uvs[0].subarray(0, 2)]).toEqual([0, 1, 0, 0, 0, 1, 0, 0]);
  });
});

test('a concave polygon keeps its area, and lines are left out', async () => {
  const points = [2, 1, 0, 1, 1, 0, 1, 2, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0];
  const mesh = await meshOf({
    points,
    faces: [
      [0, 1],
      [0, 1, 2, 3, 4, 5],
    ],
  });
  expect([mesh.indices.length, areaOf(perCorner(mesh, mesh.positions))]).toEqual([12, 3]);
});

test('normals stay square to a mesh that its geometric transform stretches', async () => {
  const fbx = new TinyFbx();
  fbx.geometry(
    fbx.node('mesh', { GeometricScaling: [2, 1, 1] }),
    TRIANGLE,
    layer('Normal', 'AllSame', [1, 1, 0]),
  );
  expectNumbers((await fbx.read()).rig.parts[0].mesh.normals.subarray(0, 3), [1 / 5 ** 0.5, 2 / 5 ** 0.5, 0]);
});

test.each([
  [
    'ByPolygon',
    [1, 0],
    [
      ['red', 3],
      ['blue', 3],
    ],
  ],
  ['AllSame', [1], [['blue', 6]]],
  ['ByPolygon', [-1, 7], [['red', 6]]],
])('materials %s %j', async (mapping, slots, expected) => {
  const fbx = new TinyFbx();
  const node = fbx.node('mesh');
  fbx.geometry(node, TWO, slotLayer(mapping, slots));
  for (const name of ['red', 'blue']) fbx.material(node, name);
  const { rig } = await fbx.read();
  expect(rig.parts.map(({ material, mesh }) => [material.name, mesh.indices.length])).toEqual(expected);
});

test('instances share a mesh, unless their geometric transforms differ', async () => {
  const fbx = new TinyFbx();
  const geometry = fbx.geometry(fbx.node('a'));
  fbx.connect(geometry, fbx.node('b', { at: [5, 0, 0] }));
  fbx.connect(geometry, fbx.node('c', { GeometricTranslation: [7, 0, 0] }));
  const { rig } = await fbx.read();
  expect(rig.parts.map(({ mesh }) => mesh === rig.parts[0].mesh)).toEqual([true, true, false]);
  expect([0, 3, 6].map((vertex) => posedPoints(rig)[vertex][0])).toEqual([0, 5, 7]);
});

test('what the authoring program does not show is left out, by name', async () => {
  const fbx = new TinyFbx();
  const group = fbx.node('levels', { type: 'LodGroup' });
  for (const name of ['fine', 'coarse']) fbx.mesh(name, { parent: group });
  fbx.mesh('control', { parent: fbx.node('rig', { Visibility: 0 }) });
  fbx.mesh('UCX_box');
  fbx.add('Geometry', '', 'NurbsSurface', fbx.node('vase'));
  const { rig, warnings } = await fbx.read();
  expect(rig.parts.map(({ mesh }) => mesh.name)).toEqual(['fine']);
  expectWarnings(warnings, /NURBS.*"vase"/, /hidden.*"coarse", "control", "UCX_box"/);
});

describe('skins', () => {
  test('the four strongest bones count, and a vertex with none stays with its node', async () => {
    const fbx = new TinyFbx();
    const clusters = [1, 5, 2, 4, 3].map((weight, i) => [
      fbx.node(`bone ${i}`, { at: [0, 0, weight] }),
      { 0: weight, 1: i ? 0 : 0.2 },
      moved(0, 0, 0),
    ]);
    fbx.skin(fbx.geometry(fbx.node('mesh', { at: [0, 0, -1] })), clusters, {
      SkinningType: 'DualQuaternion',
    });
    const { rig, warnings } = await fbx.read();
    expectNumbers(
      posedPoints(rig).map(([, , z]) => z),
      [(25 + 16 + 9 + 4) / 14, 1, -1],
    );
    expectWarnings(warnings, /dual quaternions/, /1 of 3 vertices have more than four/);
  });

  test.each([
    ['from the mesh to each bone', [moved(0, -1, 3), moved(0, -2, 3)], [4, 5]],
    ["as the mesh's place", [moved(0, 0, 3), moved(0, 0, 3)], [4, 5]],
    ['not at all', [], [0, 0]],
  ])(
    'joints rest in the default pose, away from a bind pose that is stated %s',
    async (_, transforms, rises) => {
      const fbx = new TinyFbx();
      const bones = [5, 7].map((y) => fbx.node('bone', { at: [0, y, 0] }));
      const weights = [{ 0: 1, 2: 1 }, { 1: 1 }];
      const clusters = bones.map((bone, i) => [
        bone,
        weights[i],
        transforms[i],
        transforms[i] && moved(0, i + 1, 0),
      ]);
      fbx.skin(fbx.geometry(fbx.node('mesh', { at: [0, 0, 3] })), clusters);
      const { rig } = await fbx.read();
      expect(rig.joints[1].translation).toEqual([0, 7, 0]);
      expectNumbers(posedPoints(rig).slice(0, 2).flat(), [0, rises[0], 3, 1, rises[1], 3]);
    },
  );

  test('pivots of the bone and of the mesh do not move the skin', async () => {
    const fbx = new TinyFbx();
    const bone = fbx.node('bone', { RotationPivot: [1, 0, 0], turn: [0, 0, 180] });
    fbx.skin(fbx.geometry(fbx.node('mesh', { RotationPivot: [0, 5, 0] })), [
      [bone, { 0: 1, 1: 1, 2: 1 }, moved(0, 0, 0)],
    ]);
    expectNumbers(posedPoints((await fbx.read()).rig).flat(), [2, 0, 0, 1, 0, 0, 2, -1, 0]);
  });
});

describe('blend shapes', () => {
  test('a channel passes through its in-between shape, and on beyond its ends', async () => {
    const fbx = new TinyFbx({ UnitScaleFactor: 1 });
    const shapes = [
      [25, { 0: [100, 0, 0] }],
      [100, { 0: [100, 300, 0] }],
    ];
    const smile = fbx.blendChannel(fbx.geometry(fbx.node('head')), 'face.smile', shapes, 50);
    fbx.animate(fbx.take('grin', 0, 4), smile, 'DeformPercent', {
      DeformPercent: [
        [0, -25],
        [4, 175],
      ],
    });
    const { rig } = await fbx.read();
    expect(rig.parts[0].mesh.targets.map(({ name }) => name)).toEqual(['smile 25%', 'smile']);
    expectNumbers(posedPoints(rig)[0], [1, 1, 0]);
    const path = [0, 0.5, 1, 2.5, 4].flatMap((time) => posedPoints(rig, rig.clips[0], time)[0].slice(0, 2));
    expectNumbers(path, [-1, 0, 0, 0, 1, 0, 1, 3, 1, 6], 3);
  });

  test('each material has every target, and arrays only for those that move it', async () => {
    const fbx = new TinyFbx();
    const node = fbx.node('head');
    const geometry = fbx.geometry(node, TWO, slotLayer('ByPolygon', [0, 1]));
    for (const name of ['lips', 'eyes']) fbx.material(node, name);
    fbx.blendChannel(geometry, 'face.001', [[100, { 1: [0, 0, 1], 99: [1, 1, 1] }]]);
    fbx.blendChannel(geometry, 'both', [[100, { 2: [0, 0, 2] }]]);
    const targets = (await fbx.read()).rig.parts.map(({ mesh }) =>
      mesh.targets.map(({ name, positions }) => [name, positions?.join('')]),
    );
    expect(targets).toEqual([
      [
        ['face.001', '000001000'],
        ['both', '000000002'],
      ],
      [
        ['face.001', undefined],
        ['both', '000002000'],
      ],
    ]);
  });
});
