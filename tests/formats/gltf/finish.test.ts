// The maps and factors that PBR draws: read, edited, exported, and found again in a project that was saved without them.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/formats/read-model.ts';
import { DEFAULT_EDITOR_STATE } from '../../../src/project/editor-state.ts';
import { packProject } from '../../../src/project/file/pack.ts';
import { readProject } from '../../../src/project/file/read-project.ts';
import { unpackProject } from '../../../src/project/file/unpack.ts';
import { writeProject } from '../../../src/project/file/write-project.ts';
import { projectFromRig } from '../../../src/project/from-rig.ts';
import { createMaterial } from '../../../src/rig/material.ts';
import { memoize } from '../../../src/rig/memoize.ts';
import { exportRig } from './inspect.ts';

const bytes = readFileSync(new URL('samples/keeps-everything.glb', import.meta.url));
const { rig } = await readModel({ files: [new File([bytes], 'model.glb')] });
const part = rig.parts.find(({ material }) => material.name === 'Armour');
const FACTORS = { metallic: 0.7, roughness: 0.4, normalScale: 0.8, occlusionStrength: 0.6 };
const MAPS = ['normalTexture', 'occlusionTexture', 'metallicRoughnessTexture'];
const exported = async (material) =>
  (await exportRig({ ...rig, parts: [{ ...part, material }] })).json.materials[0];

test("a material has its file's factors and maps", () => {
  expect(part.material).toMatchObject({ ...FACTORS, occlusionTexture: { uvSet: 1 } });
});

test('an export has the edits, and keeps the rest', async () => {
  const json = await exported({
    ...part.material,
    roughness: 0.9,
    normalScale: -1,
    occlusionTexture: undefined,
  });
  expect(json).toMatchObject({
    pbrMetallicRoughness: { metallicFactor: 0.7, roughnessFactor: 0.9, metallicRoughnessTexture: {} },
    normalTexture: { scale: -1 },
  });
  expect(json.occlusionTexture).toBeUndefined();
});

test('a new material is exported with its factors, which are 1 beside a map', async () => {
  const { metallicRoughnessTexture } = part.material;
  const factorsOf = async (changes) => (await exported(createMaterial(changes))).pbrMetallicRoughness;
  expect(await factorsOf({ metallic: 1, roughness: 0.25 })).toMatchObject({
    metallicFactor: 1,
    roughnessFactor: 0.25,
  });
  expect(await factorsOf({ metallicRoughnessTexture })).toMatchObject({
    metallicFactor: 1,
    roughnessFactor: 1,
  });
});

test('a project that was saved without them gets them from the glTF data that it kept', async () => {
  let count = 0;
  const { json, assets } = packProject(
    projectFromRig(rig),
    memoize(() => `${count++}`),
  );
  const dropped = ['rendering', ...Object.keys(FACTORS), ...MAPS];
  const older = JSON.stringify(JSON.parse(json), (key, value) => (dropped.includes(key) ? undefined : value));
  const read = async ([name, pieces]) => [name, new Uint8Array(await new Blob(pieces).arrayBuffer())];
  const { project } = unpackProject('Old', older, new Map(await Promise.all([...assets].map(read))));
  expect(project.parts.find(({ material }) => material.name === 'Armour').material).toEqual(part.material);
  expect(project.rendering.shading).toBe('phong');
});

test('a project keeps its shading and its environment', async () => {
  const environment = { name: 'sky.hdr', bytes: Uint8Array.of(1, 2, 3) };
  const rendering = { shading: 'pbr', exposure: 1.5, environment, showsEnvironment: true };
  const file = await writeProject({ ...projectFromRig(rig), rendering }, DEFAULT_EDITOR_STATE);
  expect((await readProject(new File([file], 'a.rigstage'))).project.rendering).toEqual(rendering);
});
