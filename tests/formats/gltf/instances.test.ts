import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { restBounds } from '../../../src/project/rigging/part-bounds.ts';
import { CORNERS, expectNumbers, expectRefusal, readFiles, TinyGltf } from './tiny-gltf.ts';

function instanced(attributes, gltf = new TinyGltf()) {
  const accessors = Object.entries(attributes).map(([name, accessor]) => [name, gltf.accessor(...accessor)]);
  gltf.json.nodes[0].extensions = { EXT_mesh_gpu_instancing: { attributes: Object.fromEntries(accessors) } };
  return gltf;
}

test.each(['model.glb', 'required.glb'])('%s has its four posts', async (name) => {
  const bytes = readFileSync(new URL(`../../engine/looks/gpu-instancing/${name}`, import.meta.url));
  const { rig, warnings } = await readFiles({ [name]: bytes });
  const { min, max } = restBounds(projectFromRig(rig));
  expectNumbers([...min, ...max], [-1.6, -0.5, -0.1, 2, 1.5, 0.1]);
  expect([rig.joints.length, rig.parts[0].mesh.indices.length, warnings]).toEqual([1, 4 * 36, []]);
});

test('an instance is scaled, turned and moved, with its normals and morphs, and a mirrored one faces outwards', async () => {
  const gltf = new TinyGltf().attribute('NORMAL', 'VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1]);
  gltf.primitive.targets = [{ POSITION: gltf.accessor('VEC3', CORNERS) }];
  // A quarter turn about Y takes +X to -Z, and +Z to +X.
  const ROTATION = ['VEC4', new Int16Array([0, 23170, 0, 23170, 0, 0, 0, 32767]), { normalized: true }];
  instanced(
    { TRANSLATION: ['VEC3', [5, 0, 0, 0, 0, 0]], ROTATION, SCALE: ['VEC3', [2, 2, 2, -1, 1, 1]] },
    gltf,
  );
  const { positions, normals, indices, targets } = (await gltf.read()).rig.parts[0].mesh;
  expectNumbers(positions, [5, 0, 0, 5, 0, -2, 5, 2, 0, 0, 0, 0, -1, 0, 0, 0, 1, 0]);
  expectNumbers(targets[0].positions.slice(0, 9), [0, 0, 0, 0, 0, -2, 0, 2, 0]);
  expectNumbers([...normals.slice(0, 3), ...normals.slice(9, 12)], [1, 0, 0, 0, 0, 1]);
  expect([...indices]).toEqual([0, 1, 2, 4, 3, 5]);
});

test('there may be more instances than joints', async () => {
  const { rig } = await instanced({ TRANSLATION: ['VEC3', new Float32Array(3 * 50_000)] }).read();
  expect(rig.parts[0].mesh.indices).toHaveLength(150_000);
});

test('a small file cannot claim millions of instances', () => {
  const gltf = instanced({ SCALE: ['VEC3', [1, 1, 1], { bufferView: undefined, count: 2_000_000 }] });
  return expectRefusal(gltf.read(), 'too-large', /nodes\[0\] has 2,000,000 instances/);
});

test('attributes of different lengths are refused', () => {
  const gltf = instanced({ TRANSLATION: ['VEC3', CORNERS], SCALE: ['VEC3', [1, 1, 1]] });
  return expectRefusal(gltf.read(), 'invalid-file', /SCALE has 1 elements/);
});
