import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_EDITOR_STATE } from '../../src/project/editor-state.ts';
import { blobOf } from '../../src/project/file/asset-blob.ts';
import { packProject } from '../../src/project/file/pack.ts';
import { unpackProject } from '../../src/project/file/unpack.ts';
import { writeProject } from '../../src/project/file/write-project.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { changeClip, createPart, createProject } from '../../src/project/project.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { memoize } from '../../src/rig/memoize.ts';
import { createJoint } from '../../src/rig/rig.ts';
import { createBox } from '../../src/rig/shapes.ts';
import { altered, fixture, read } from './project-files.ts';
import { FULL_PLACE, fullProject, sampleProject } from './sample-project.ts';

const FIXTURE = fixture('version-1.rigstage');

test('a file of version 1 opens with all that it holds, and shares what was shared', async () => {
  const { project, place } = await read(FIXTURE);
  expect(project).toEqual(sampleProject());
  expect(place).toEqual({ ...DEFAULT_EDITOR_STATE, mode: 'animate', playhead: 1.5, selection: [1] });
  expect(project.backdrop.picture).toBe(project.parts[6].material.texture.picture);
  expect((await read(altered(() => {}))).project).toEqual(project);
});

test('an autosave of version 1 opens whole, with its unkeyed pose', () => {
  const { documents, places, assets } = JSON.parse(Buffer.from(fixture('version-1-autosave.json'))).stores;
  const files = new Map(
    assets.map(([[, name], base64]) => [name, new Uint8Array(Buffer.from(base64, 'base64'))]),
  );
  const { project, place, warnings } = unpackProject('Arms', documents[0][1], files, places[0][1]);
  expect(project).toEqual(sampleProject());
  expect(place.draft).toEqual([{ joint: 1, property: 'translation', value: [1, 2, 3] }]);
  expect(warnings).toEqual([]);
});

test.each([
  ['the fixture of version 2', () => fixture('version-2.rigstage')],
  ['a file that is saved now', () => writeProject(fullProject(), FULL_PLACE)],
])('%s opens with all that it holds, and shares what was shared', async (_, file) => {
  const { project, place } = await read(await file());
  expect(project).toEqual(fullProject());
  expect(place).toEqual(FULL_PLACE);
  const { material, mesh } = project.parts.at(-1);
  expect(material.gltf.pictures[0]).toBe(material.texture.picture);
  expect(material.gltf.pictures[1]).toBe(project.sources[0].pictures[0]);
  expect(mesh.gltf).toBe(project.joints[0].gltf);
});

/** Each part has four arrays and a picture of its own. */
function manyParts(count) {
  const joints = Array.from({ length: count }, (_, joint) => createJoint(`${joint}`, -1));
  const parts = joints.map((_, joint) => {
    const picture = { name: `${joint}.png`, bytes: Uint8Array.of(joint, joint >> 8, 7) };
    const texture = { picture, uvSet: 0, wrap: ['repeat', 'repeat'], magnify: 'linear' };
    return createPart({
      joint,
      mesh: structuredClone(createBox({ width: joint + 1 })),
      material: createMaterial({ texture }),
    });
  });
  return createProject({ joints, parts });
}

test('a project of 16,384 parts is saved in a few files, and opens again', async () => {
  const project = manyParts(16_384);
  const file = new Uint8Array(await (await writeProject(project, DEFAULT_EDITOR_STATE)).arrayBuffer());
  let files = 0;
  unzipSync(file, { filter: () => void files++ });
  // A box takes 912 bytes, and a bundle holds 256 KB.
  expect(files).toBeLessThan(70);
  const { parts } = (await read(file)).project;
  const sample = (all) => all.filter((_, i) => i % 127 === 0);
  expect([parts.length, sample(parts)]).toEqual([16_384, sample(project.parts)]);
}, 60_000);

test('a file of version 1 opens although it has more entries than a zip of a model may', async () => {
  const spare = Array.from({ length: 65_536 }, (_, i) => [`assets/spare${i}.bin`, new Uint8Array()]);
  const file = zipSync({ ...unzipSync(FIXTURE), ...Object.fromEntries(spare) }, { level: 0 });
  expect((await read(file)).project).toEqual(sampleProject());
}, 60_000);

test('removing one of many parts rewrites two of their files at most, and leaves nothing of it', () => {
  const before = manyParts(3000);
  let count = 0;
  const nameOf = memoize(() => `${count++}`);
  const old = packProject(before, nameOf).assets;
  const { assets } = packProject({ ...before, parts: before.parts.slice(1) }, nameOf);
  expect(old.size).toBeGreaterThan(10);
  expect([...assets.keys()].filter((name) => !old.has(name)).length).toBeLessThanOrEqual(2);
  expect([...assets.values()].flat().includes(before.parts[0].mesh.positions)).toBe(false);
});

test('megabytes of music and mesh come back byte for byte', async () => {
  const project = sampleProject();
  const bytes = new Uint8Array(5_000_001).map((_, i) => i % 251);
  const positions = new Float32Array(900_000).map((_, i) => Math.sin(i));
  const large = {
    ...project,
    music: { ...project.music, file: { name: 'long.mp3', bytes } },
    parts: [{ ...project.parts[0], mesh: { positions } }],
  };
  const { music, parts } = (await read(await writeProject(large, DEFAULT_EDITOR_STATE))).project;
  expect(Buffer.compare(music.file.bytes, bytes)).toBe(0);
  expect(Buffer.from(parts[0].mesh.positions.buffer).equals(Buffer.from(positions.buffer))).toBe(true);
}, 30_000);

test('an empty project can be saved', async () => {
  expect((await read(await writeProject(createProject(), DEFAULT_EDITOR_STATE))).project).toEqual(
    createProject(),
  );
});

test('a newer version is refused by name', async () => {
  await expect(
    read(altered((json) => Object.assign(json, { version: 3, joints: 'anything' }))),
  ).rejects.toMatchObject({
    code: 'unsupported',
    message: expect.stringMatching(
      /^dance\.rigstage was saved by a newer Rigstage, in version 3 .* Update Rigstage/,
    ),
  });
});

test.each([
  ['a field of the wrong type', (json) => Object.assign(json.troupe, { count: 'many' }), 'troupe.count'],
  ['a missing asset', (json, files) => delete files[json.meshes[0].positions], 'is missing'],
  [
    'more keys than bytes',
    (json) => Object.assign(json.clips[0].channels[0].curve, { count: 1e9 }),
    'cut short',
  ],
  ['a cycle of parents', (json) => Object.assign(json.joints[4], { parent: 1 }), 'its own ancestor'],
  ['a mesh that is not there', (json) => Object.assign(json.parts[0], { mesh: 99 }), 'meshes'],
  [
    'a column for no joint',
    (json) => Object.assign(json.columnMaps[0].columns[0][0], { joint: 99 }),
    'joints',
  ],
  ['keys that are not numbers', (json, files) => files[json.clips[0].keys].fill(255, 0, 4), 'finite'],
])('%s is refused', async (_, change, words) => {
  await expect(read(altered(change))).rejects.toMatchObject({
    code: 'invalid-file',
    message: expect.stringMatching(new RegExp(`^dance\\.rigstage is damaged.*${words}`)),
  });
});

test('a file with a byte changed, or cut anywhere, is refused or opens unchanged', async () => {
  const whole = sampleProject();
  for (let at = 0; at < FIXTURE.length; at += 97) {
    for (const bytes of [FIXTURE.slice(0, at), FIXTURE.with(at, FIXTURE[at] ^ 85)]) {
      await read(bytes).then(
        ({ project }) => expect(project).toEqual(whole),
        (error) =>
          expect(error).toMatchObject({
            name: 'RigstageError',
            message: expect.stringContaining('dance.rigstage'),
          }),
      );
    }
  }
});

test('a damaged editor state does not keep the work from opening', async () => {
  const { place } = await read(
    altered((_, files) => Object.assign(files, { 'workplace.json': strToU8('{') })),
  );
  expect(place).toEqual({});
});

test("a long clip's keys come back from several files, of which an edit changes one", async () => {
  const times = new Float32Array(20_000).map((_, key) => key);
  const channels = [0, 1, 2, 3, 4].map((joint) => ({
    joint,
    property: 'angle',
    axis: [0, 0, 1],
    curve: { times, values: times.map((time) => time + joint), eases: new Uint8Array(times.length) },
  }));
  const before = changeClip(sampleProject(), 0, (clip) => ({ ...clip, channels, duration: times.length }));
  const after = changeClip(before, 0, (clip) =>
    keyValues(before.joints, clip, 7, [{ ...channels[3], value: [1] }]),
  );
  let count = 0;
  const nameOf = memoize(() => `${count++}`);
  const old = packProject(before, nameOf).assets;
  const fresh = [...packProject(after, nameOf).assets].filter(([name]) => !old.has(name));
  // The times once, and the values and eases of two curves.
  expect(fresh.map(([, pieces]) => blobOf(pieces).size)).toEqual([20_000 * (4 + 2 * 5)]);

  const { project } = await read(await writeProject(after, DEFAULT_EDITOR_STATE));
  expect(project.clips[0].channels.map(({ curve }) => [...curve.values.subarray(7, 9)])).toEqual(
    [7, 8, 9, 1, 11].map((value, joint) => [value, 8 + joint]),
  );
});
