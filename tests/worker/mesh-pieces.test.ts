import { expect, test } from 'vitest';
import { sameBody, sameButMaterials } from '../../src/engine/models/compare-rigs.ts';
import { piecesOf } from '../../src/engine/models/mesh-pieces.ts';
import { packInSteps, packModel } from '../../src/engine/pack/pack-model.ts';
import { createDancer } from '../../src/figures/index.ts';
import { createJoint, createMaterial, createSphere, createTexture, graft } from '../../src/index.ts';
import { runSteps } from '../../src/rig/threads/time-slice.ts';

/** Every attribute differs from vertex to vertex, and there are several pieces' worth. */
function richRig() {
  const sphere = createSphere({ segments: 140 });
  const vertices = sphere.positions.length / 3;
  const varied = (size, seed) =>
    Float32Array.from({ length: size * vertices }, (_, i) => Math.sin(i + seed) ** 2);
  const shares = varied(1, 0);
  const mesh = {
    ...sphere,
    colors: varied(4, 1),
    targets: [{ positions: varied(3, 2) }, { normals: varied(3, 3) }],
    influences: {
      joints: Uint16Array.from({ length: 4 * vertices }, (_, i) => (i % 7) % 2),
      weights: varied(4, 0).map((_, i) => [shares[i >> 2], 1 - shares[i >> 2], 0, 0][i % 4]),
    },
  };
  const identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  const skin = { joints: [0, 1], inverseBinds: new Float32Array([...identity, ...identity]) };
  const material = createMaterial({ texture: createTexture({ name: '', bytes: new Uint8Array() }) });
  const joints = [createJoint('a', -1, { weights: [0, 0] }), createJoint('b', 0, { scale: [-1, 1, 1] })];
  return { name: '', joints, parts: [0, 0].map((joint) => ({ joint, mesh, material, skin })), clips: [] };
}

test('packing in pieces gives the bytes that packing at once does', async () => {
  const rig = richRig();
  expect([...piecesOf(rig.parts[0].mesh)].length).toBeGreaterThan(2);
  const bytesOf = ({ detail, morphs }) =>
    Buffer.concat([detail.vertices, detail.indices, morphs].map(({ buffer }) => Buffer.from(buffer)));
  const sliced = await runSteps(packInSteps(rig, new Map(), false, piecesOf));
  expect(bytesOf(sliced).equals(bytesOf(packModel(rig)))).toBe(true);
});

test('other tasks run between the steps', async () => {
  let hasRun = false;
  setTimeout(() => {
    hasRun = true;
  });
  function* waitForIt() {
    for (let step = 0; step < 1e8 && !hasRun; step++) yield;
    return hasRun;
  }
  expect(await runSteps(waitForIt())).toBe(true);
});

test('a skin that is grafted again needs no packing, and a new material only that of the meshes', () => {
  const rig = createDancer();
  expect(sameBody(graft(rig, 0, rig), graft(rig, 0, rig))).toBe(true);
  expect(sameBody(graft(rig, 0, rig), graft(rig, 1, rig))).toBe(false);
  const painted = { ...rig, parts: rig.parts.map((part) => ({ ...part, material: createMaterial() })) };
  expect([sameBody(rig, painted), sameButMaterials(rig, painted)]).toEqual([false, true]);
  expect(sameButMaterials(rig, { ...painted, clips: rig.clips.slice(1) })).toBe(false);
});
