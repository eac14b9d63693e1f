import { expect, test } from 'vitest';
import { samplePose, worldMatrices } from '../../../src/rig/sample/sample-pose.ts';
import { expectNumbers, expectRefusal, expectWarnings, IDENTITY, richGltf, TinyGltf } from './tiny-gltf.ts';

test('every node is a joint, in order and under its own name', async () => {
  const nodes = [{ name: 'a.b c' }, { name: 'a.b c', children: [0] }, { children: [1] }];
  const { rig } = await new TinyGltf({ nodes, scenes: [{ nodes: [2] }, { nodes: [0] }] }).read();
  expect(rig.joints.map(({ name, parent }) => [name, parent])).toEqual([
    ['a.b c', 1],
    ['a.b c', 2],
    ['', -1],
  ]);
});

test.each([
  ['the default scene', { scene: 1, scenes: [{ nodes: [0] }, { nodes: [1] }] }, [1, 2]],
  ['the first scene', { scenes: [{ nodes: [0] }, { nodes: [1] }] }, [0]],
  ['all nodes', {}, [0, 1, 2]],
])('parts come from %s', async (_, scenes, expected) => {
  const nodes = [{ mesh: 0 }, { mesh: 0, children: [2] }, { mesh: 0 }];
  const { rig } = await new TinyGltf({ nodes, ...scenes }).read();
  expect(rig.parts.map((part) => part.joint)).toEqual(expected);
});

test.each([
  ['turns and scales', [0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 5, 6, 7, 1]],
  ['mirrors', [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]],
  ['flattens x', [0, 0, 0, 0, 0, 0, 2, 0, 3, 0, 0, 0, 1, 2, 3, 1]],
  ['flattens y', [0, 0, 2, 0, 0, 0, 0, 0, 0, 3, 0, 0, 1, 2, 3, 1]],
  ['leaves a line', [0, 0, 0, 0, 0, 0, 0, 0, 3, 4, 0, 0, 1, 2, 3, 1]],
  ['leaves a point', [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 3, 1]],
])('a matrix that %s is kept', async (_, matrix) => {
  const { rig, warnings } = await new TinyGltf({ nodes: [{ mesh: 0, matrix }] }).read();
  expectNumbers(worldMatrices(rig, samplePose(rig))[0], matrix);
  expect(warnings).toEqual([]);
});

test('a shear and an empty quaternion are repaired', async () => {
  const nodes = [{ mesh: 0, matrix: IDENTITY.with(4, 1) }, { rotation: [0, 0, 0, 0] }];
  const { rig, warnings } = await new TinyGltf({ nodes }).read();
  expect(rig.joints[1].rotation).toEqual([0, 0, 0, 1]);
  expectWarnings(warnings, /nodes\[0\].*shear/, /nodes\[1\].*rotation/);
});

test('null and -1 mean absent', async () => {
  const { rig } = await new TinyGltf({ nodes: [{ name: null, mesh: 0, skin: -1, children: null }] }).read();
  expect(rig.parts).toHaveLength(1);
});

test('meshes, materials and skins are shared', async () => {
  const gltf = richGltf();
  gltf.json.skins.push({ joints: [2, 1] });
  gltf.json.nodes.push({ mesh: 0, skin: 0 }, { mesh: 0, skin: 1 });
  gltf.json.scenes[0].nodes.push(3, 4);
  const [a, b, c] = (await gltf.read()).rig.parts;
  for (const key of ['mesh', 'material', 'skin']) expect(b[key]).toBe(a[key]);
  expect(c.mesh).toBe(a.mesh);
  expect(c.skin).toEqual({ joints: [2, 1], inverseBinds: new Float32Array([...IDENTITY, ...IDENTITY]) });
});

test.each([
  [
    [0.5, 1],
    [0.25, 0.25],
    [0.5, 1],
  ],
  [undefined, [0.25], [0.25, 0]],
  [[1, 1, 1], undefined, [1, 1]],
  [undefined, undefined, [0, 0]],
])("a node's weights %j and its mesh's %j give %j", async (ofNode, ofMesh, expected) => {
  const gltf = new TinyGltf({ nodes: [{ mesh: 0, weights: ofNode }] });
  gltf.primitive.targets = [{ POSITION: 0 }, { POSITION: 0 }];
  gltf.json.meshes[0].weights = ofMesh;
  expect((await gltf.read()).rig.joints[0].weights).toEqual(expected);
});

test.each([
  [[{ children: [1] }, { children: [0] }], /^tiny\.glb: joints\[\d\].*own ancestor/],
  [[{ children: [2] }, { children: [2] }, {}], /nodes\[2\] has two parents/],
  [[{ children: [7] }], /nodes\[0\]\.children\[0\] must be an index below 1/],
  [[{ scale: [1, 1e39, 1] }], /nodes\[0\]\.scale\[1\] must be a finite number/],
])('the nodes %j are refused', (nodes, words) =>
  expectRefusal(new TinyGltf({ nodes }).read(), 'invalid-file', words),
);

test('a chain may be as long as the limit, and no longer', async () => {
  const nodes = Array.from({ length: 16_384 }, (_, i) => (i === 0 ? { mesh: 0 } : { children: [i - 1] }));
  expect((await new TinyGltf({ nodes, scenes: [{ nodes: [16_383] }] }).read()).rig.parts).toHaveLength(1);
  await expectRefusal(new TinyGltf({ nodes: [...nodes, {}] }).read(), 'too-large', /^tiny\.glb.*16,384/);
});
