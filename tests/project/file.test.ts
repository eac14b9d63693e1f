import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { blobOf } from '../../src/project/file/asset-blob.ts';
import { packProject } from '../../src/project/file/pack.ts';
import { readProject } from '../../src/project/file/read-project.ts';
import { writeProject } from '../../src/project/file/write-project.ts';
import { keyValues } from '../../src/project/key-values.ts';
import { changeClip, createProject } from '../../src/project/project.ts';
import { FIRST_WORKPLACE } from '../../src/project/workplace.ts';
import { memoize } from '../../src/rig/memoize.ts';
import { sampleProject } from './sample-project.ts';

const FIXTURE = new Uint8Array(readFileSync(new URL('fixtures/version-1.rigstage', import.meta.url)));
const read = (bytes) => readProject(new File([bytes], 'dance.rigstage'));

function altered(change) {
  const files = unzipSync(FIXTURE);
  const json = JSON.parse(strFromU8(files['project.json']));
  change(json, files);
  return zipSync({ ...files, 'project.json': strToU8(JSON.stringify(json)) }, { level: 0 });
}

test('a file of version 1 opens with all that it holds, and shares what was shared', async () => {
  const { project, place } = await read(FIXTURE);
  expect(project).toEqual(sampleProject());
  expect(place).toEqual({ ...FIRST_WORKPLACE, mode: 'animate', playhead: 1.5, selection: [1] });
  expect(project.backdrop.picture).toBe(project.parts[6].material.texture.picture);
  expect((await read(altered(() => {}))).project).toEqual(project);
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
  const { music, parts } = (await read(await writeProject(large, FIRST_WORKPLACE))).project;
  expect(Buffer.compare(music.file.bytes, bytes)).toBe(0);
  expect(Buffer.from(parts[0].mesh.positions.buffer).equals(Buffer.from(positions.buffer))).toBe(true);
}, 30_000);

test('an empty project can be saved', async () => {
  expect((await read(await writeProject(createProject(), FIRST_WORKPLACE))).project).toEqual(createProject());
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

test('a damaged workplace does not keep the work from opening', async () => {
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

  const { project } = await read(await writeProject(after, FIRST_WORKPLACE));
  expect(project.clips[0].channels.map(({ curve }) => [...curve.values.subarray(7, 9)])).toEqual(
    [7, 8, 9, 1, 11].map((value, joint) => [value, 8 + joint]),
  );
});
