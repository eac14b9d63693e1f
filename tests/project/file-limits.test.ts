import { strFromU8, unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { DEFAULT_EDITOR_STATE } from '../../src/project/editor-state.ts';
import { unpackProject } from '../../src/project/file/unpack.ts';
import { writeProject } from '../../src/project/file/write-project.ts';
import { setLength } from '../../src/project/keys/clip-edits.ts';
import { keyValues } from '../../src/project/keys/key-values.ts';
import { ticksOf } from '../../src/project/music/time-grid.ts';
import { changeClip } from '../../src/project/project.ts';
import { stretchParts } from '../../src/project/rigging/look-edits.ts';
import { setRest } from '../../src/project/rigging/rest-edits.ts';
import { Studio } from '../../src/ui/studio/studio.ts';
import { altered, fixture, read } from './project-files.ts';
import { FULL_PLACE, sampleProject } from './sample-project.ts';

const FILES = new Map(
  Object.entries(unzipSync(fixture('version-2.rigstage'))).map(([name, bytes]) => [name, bytes.slice()]),
);
const [DOCUMENT, PLACE] = ['project.json', 'workplace.json'].map((name) =>
  JSON.parse(strFromU8(FILES.get(name))),
);
const unpack = (document, place = PLACE) =>
  unpackProject('dance', JSON.stringify(document), FILES, JSON.stringify(place));

/** Each value within `value`, with the steps that lead to it. */
function* walk(value, path = []) {
  if (path.length > 0) yield { path, value };
  if (value instanceof Object)
    for (const [key, inner] of Object.entries(value))
      yield* walk(inner, [...path, Array.isArray(value) ? Number(key) : key]);
}

function withValue(owner, [step, ...rest], value) {
  if (step === undefined) return value;
  const inner = withValue(owner[step], rest, value);
  return Array.isArray(owner) ? owner.with(step, inner) : { ...owner, [step]: inner };
}

const spell = (path) =>
  path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${step}`))
    .join('')
    .slice(1);
const numbersIn = (value) => [...walk(value)].filter(({ value }) => typeof value === 'number');

test('every number of project.json is bounded, and a refusal names it', () => {
  const numbers = numbersIn(DOCUMENT);
  expect(numbers.length).toBeGreaterThan(400);
  for (const { path } of numbers) {
    for (const wild of [1e17, -1e17]) {
      expect(() => unpack(withValue(DOCUMENT, path, wild)), spell(path)).toThrow(`${spell(path)} must be`);
    }
  }
}, 60_000);

test('a value of the wrong kind, anywhere, is refused with its place and what it must be', () => {
  for (const { path, value } of walk(DOCUMENT)) {
    const wrong = typeof value === 'boolean' ? 'yes' : true;
    expect(() => unpack(withValue(DOCUMENT, path, wrong)), spell(path)).toThrow(
      new RegExp(
        `: ${spell(path).replace(/[[\].]/g, '\\$&')} must be (?!.*(Object|Array|null|undefined)).+, but is "?${wrong}`,
      ),
    );
  }
}, 60_000);

test('a wild number in workplace.json costs only its own field', () => {
  for (const { path } of numbersIn(PLACE)) {
    const { place } = unpack(DOCUMENT, withValue(PLACE, path, 1e17));
    expect(
      numbersIn(place).filter(({ value }) => value === 1e17),
      spell(path),
    ).toEqual([]);
    expect({ ...place, [path[0]]: FULL_PLACE[path[0]] }).toEqual(FULL_PLACE);
  }
});

const channel = (json) => json.clips[0].channels[0];
test.each([
  [
    (json) => Object.assign(json.tempo, { firstBeat: 1e17 }),
    'tempo.firstBeat must be at most 1,000,000,000, but is 100000000000000000',
  ],
  [
    (json) => Object.assign(json.tempo, { beatsPerBar: 1e300 }),
    'tempo.beatsPerBar must be a whole number from 1 to 64, but is 1e+300',
  ],
  [
    (json) => Object.assign(json.tempo, { beatsPerMinute: 1e-300 }),
    'tempo.beatsPerMinute must be at least 1',
  ],
  [(json) => Object.assign(json.clips[0], { speed: 1e9 }), 'clips[0].speed must be at most 10'],
  [(json) => json.joints[0].translation.fill(3e38), 'joints[0].translation[0] must be at most 1e+15'],
  [(json) => delete channel(json).axis, 'clips[0].channels[0].axis must be an array of 3, but is missing'],
  [
    (json) => Object.assign(channel(json), { property: 'spin' }),
    'clips[0].channels[0].property must be one of "angle", "translation",',
  ],
  [
    (json) => Object.assign(channel(json).curve, { count: 0.5 }),
    'clips[0].channels[0].curve.count must be a whole number from 1',
  ],
  [(json) => Object.assign(channel(json).curve, { values: 2 }), 'starts at byte 2, not at a multiple of 4'],
  [(json) => Object.assign(channel(json).curve, { slopes: 0, size: 2 }), 'overlap'],
  [
    (json, files) => new Float32Array(files[json.clips[0].keys].buffer, 16, 1).fill(3e38),
    'e38, and the limit is 1e15',
  ],
  [
    (json, files) => new Float32Array(files[json.clips[0].camera.keys].buffer, 4, 1).fill(3e38),
    'clips[0].camera',
  ],
])('damage is named in either version: %#', async (change, words) => {
  for (const version of [1, 2]) await expect(read(altered(change, version))).rejects.toThrow(words);
});

test('the ruler has few marks at every corner of the bounds', () => {
  for (const beatsPerMinute of [1, 10_000])
    for (const beatsPerBar of [1, 64])
      for (const firstBeat of [-1e9, 1e9])
        for (const division of [0, 1, 64])
          for (const length of [0.2, 100, 1.15e9]) {
            const { tempo } = unpack({
              ...DOCUMENT,
              tempo: { beatsPerMinute, beatsPerBar, firstBeat, division },
            }).project;
            // 1,200 pixels, with labels 60 apart.
            expect(ticksOf(tempo, 120, 0, length, length / 20).length).toBeLessThan(1400);
          }
});

test.each([
  [
    'a clip as long as music that starts at 1e9 s',
    (json) => Object.assign(json.clips[0], { duration: 1e9 + 240 }),
    ({ clips }) => clips[0].duration,
    1e9,
  ],
  [
    'a part of size 1e-9 that was given the size 1e9',
    (json) => json.parts[0].stretch.fill(1e18),
    ({ parts }) => parts[0].stretch[0] <= 1e15,
    true,
  ],
  [
    'a scale of 1e9 under another',
    (json) => {
      for (const joint of [0, json.joints[0].parent]) json.joints[joint].scale.fill(1e9);
    },
    ({ joints }) => joints[0].scale,
    [1e6, 1e6, 1e6],
  ],
])(
  '%s, which version 1 could store, opens within the bounds and says so',
  async (_, change, pick, expected) => {
    const { project, warnings } = await read(altered(change));
    expect(pick(project)).toEqual(expected);
    expect(warnings).toEqual([expect.stringContaining('too large')]);
    expect(project.clips[0].channels).toEqual(sampleProject().clips[0].channels);
    expect((await read(await writeProject(project, DEFAULT_EDITOR_STATE))).project).toEqual(project);
  },
);

test('a small file whose channels all name the same megabytes is refused before they are compiled', async () => {
  const count = 2 ** 18;
  const bomb = altered((json, files) => {
    files.long = new Uint8Array(9 * count);
    const curve = { keys: 'long', count, size: 1, times: 0, values: 4 * count, eases: 8 * count };
    json.clips = new Array(100).fill({
      ...json.clips[0],
      channels: new Array(100).fill({ ...channel(json), curve }),
    });
  });
  await expect(read(bomb)).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('bytes of keys'),
  });
});

test.each([
  [
    '257 channels on one joint',
    (json) => Object.assign(json.clips[0], { channels: new Array(257).fill(channel(json)) }),
  ],
  ['4,097 morph weights', (json) => Object.assign(json.joints[0], { weights: new Array(4097).fill(0) })],
  ...[
    (json) => json,
    (json) => json.joints[1],
    (json) => json.clips[0],
    (json) => json.columnMaps[0],
    (json) => json.pictures[0],
    (json) => json.music.file,
  ].map((ownerIn) => [
    '65,537 characters in one name',
    (json) => Object.assign(ownerIn(json), { name: 'a'.repeat(2 ** 16 + 1) }),
  ]),
  ['objects and arrays', (json) => Object.assign(json, { spare: '{}'.repeat(2 ** 22) })],
])('a list that would freeze the page is refused: %s', async (words, change) => {
  await expect(read(altered(change))).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining(words),
  });
});

test('such a list in an unkeyed pose is dropped', () => {
  expect(unpack(DOCUMENT, { ...PLACE, draft: new Array(257).fill(PLACE.draft[0]) }).place).toEqual({
    ...FULL_PLACE,
    draft: [],
  });
});

test('a project.json that would unzip beyond the limit is refused by its stated size', async () => {
  const file = Buffer.from(fixture('version-2.rigstage'));
  // In the list of files, an entry's size is 22 bytes before its name.
  file.writeUInt32LE(2 ** 27 + 1, file.lastIndexOf('project.json') - 22);
  await expect(read(file)).rejects.toThrow('134,217,729 bytes of JSON');
});

test('a file that would be too large to open is not written', async () => {
  const project = sampleProject();
  // Untouched zeros take no memory.
  const music = { ...project.music, file: { name: 'long.wav', bytes: new Uint8Array(2 ** 30) } };
  await expect(writeProject({ ...project, music }, DEFAULT_EDITOR_STATE)).rejects.toThrow(
    'the limit is 1,073,741,824',
  );
});

const scaled = (project, joint) => setRest(project, joint, { scale: [1e9, 1e9, 1e9] });
test.each([
  ['tempo.firstBeat', (project) => ({ ...project, tempo: { ...project.tempo, firstBeat: 2e9 } })],
  ['clips[0].duration', (project) => changeClip(project, 0, (clip) => setLength(clip, 1e9 + 240))],
  ['parts[0].stretch[0]', (project) => stretchParts(project, [0], [1e18, 1, 1])],
  ['with the joints above it', (project) => scaled(scaled(project, 0), project.joints[0].parent)],
  [
    'the translation of joints[1]',
    (project) =>
      changeClip(project, 0, (clip) =>
        keyValues(project.joints, clip, 1, [{ joint: 1, property: 'translation', value: [1e18, 0, 0] }]),
      ),
  ],
  [
    'the angle of joints[1]',
    (project) =>
      changeClip(project, 0, (clip) =>
        keyValues(project.joints, clip, 1, [{ joint: 1, property: 'angle', axis: [0, 0, 1], value: [1e18] }]),
      ),
  ],
  [
    'moved or resized parts',
    (project) => ({
      ...project,
      parts: new Array(3000).fill({
        ...project.parts[0],
        offset: [1, 0, 0],
        mesh: { positions: new Float32Array(90_000) },
      }),
    }),
  ],
])('an edit after which the project would not open is refused: %s', (words, change) => {
  const [studio, project] = [new Studio(), sampleProject()];
  studio.open(project);
  studio.edit('edit', change);
  expect(studio.project.value).toBe(project);
  expect(studio.notices.list.value[0].lines.join()).toContain(words);
});

test('a run of edits is held to the extent of the keys that it leaves alone, but not of those that have gone', () => {
  const studio = new Studio();
  studio.open(sampleProject());
  const { parent } = studio.project.value.joints[0];
  const keyScale = (joint, factor) => {
    const before = studio.project.value;
    studio.editClip('scale', (clip) =>
      keyValues(before.joints, clip, 1, [{ joint, property: 'scale', value: [factor, 1, 1] }]),
    );
    return studio.project.value !== before;
  };
  expect([keyScale(0, 1e9), keyScale(parent, 1e9)]).toEqual([true, false]);
  expect([keyScale(0, 1e9), keyScale(0, 1), keyScale(parent, 1e9)]).toEqual([true, true, true]);
});

test('nor can an unkeyed pose or the playhead pass the bounds', () => {
  const studio = new Studio();
  studio.open(sampleProject(), { settings: { autoKey: false } });
  studio.seek(1e17);
  studio.setValues('move', [{ joint: 1, property: 'translation', value: [1e18, 0, 0] }]);
  expect([studio.playhead.value, studio.draft.value]).toEqual([1e9, []]);
  expect(studio.notices.list.value).toMatchObject([{ title: 'Could not move' }]);
});
