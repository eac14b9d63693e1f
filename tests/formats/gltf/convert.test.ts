import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { convertModel } from '../../../src/formats/convert-model.ts';
import { corpus, corpusModels, withNeighbours } from './corpus.ts';
import { findErrors, openGltf, sample } from './inspect.ts';
import { PIXEL } from './random-rigs.ts';
import { expectNumbers, expectRefusal, expectWarnings, IDENTITY, readFiles, TinyGltf } from './tiny-gltf.ts';

async function convert(contents, options = {}) {
  const files = Object.entries(contents).map(([path, content]) => new File([content], path));
  const { bytes, warnings } = await convertModel({ files }, options);
  return { bytes, warnings, ...openGltf(bytes) };
}

/** The whole file, with hashes in place of where its bytes are stored. */
function describeFile({ json, view, image }) {
  const { buffers: _, bufferViews = [], images = [], ...rest } = json;
  return { ...rest, images: images.map((_, i) => image(i)), bufferViews: bufferViews.map((_, i) => view(i)) };
}

async function expectWhole(files, path, given = files) {
  const linked = (uri) => files[join(dirname(path), uri)];
  const [before, converted] = [describeFile(openGltf(files[path], linked)), await convert(given)];
  const after = describeFile(converted);
  // Pictures that were linked have views of their own, after the others.
  expect({ ...after, bufferViews: after.bufferViews.slice(0, before.bufferViews.length) }).toEqual(before);
  expect(converted.warnings).toEqual([]);
  expect(await findErrors(files[path], linked)).toEqual(
    expect.arrayContaining(await findErrors(converted.bytes)),
  );
}

test.each(['keeps-everything.glb', 'avatar.vrm'])('%s is copied to the byte', async (name) => {
  expect(sample(name).equals((await convert({ [name]: sample(name) })).bytes)).toBe(true);
});

test('linked buffers and pictures are embedded, loose or zipped, and unknown extensions keep their indices', async () => {
  const gltf = new TinyGltf({
    extensionsUsed: ['ACME_shape'],
    extensionsRequired: ['ACME_shape'],
    extensions: { ACME_shape: { node: 0, texture: 0, bufferView: 2 } },
  }).picture({ uri: 'maps/a%20b.png' });
  gltf.primitive.mode = 1;
  const json = JSON.parse(gltf.text('first.bin'));
  json.buffers.unshift({ uri: 'odd.bin', byteLength: 3 });
  json.bufferViews = [
    ...json.bufferViews.map((view) => ({ ...view, buffer: 1 })),
    { buffer: 0, byteOffset: 1, byteLength: 2 },
  ];
  const files = {
    'a.gltf': Buffer.from(JSON.stringify(json)),
    'first.bin': gltf.binary(),
    'odd.bin': Buffer.from([1, 2, 3]),
    'maps/a b.png': PIXEL,
  };
  await expectWhole(files, 'a.gltf');
  await expectWhole(files, 'a.gltf', { 'a.zip': zipSync(files) });
});

test('a picture that is missing, or is no picture, stays a link and is named', async () => {
  const gltf = new TinyGltf().textured({ uri: 'gone.png' });
  gltf.json.images.push({ uri: 'notes.png' });
  const { json, warnings } = await convert({ 'a.glb': gltf.glb(), 'notes.png': 'private words' });
  expect(json.images).toEqual(gltf.json.images);
  expectWarnings(warnings, /"gone\.png" is not in the GLB/, /"notes\.png"/);
});

test('a damaged file is refused', () => {
  const gltf = new TinyGltf();
  gltf.json.accessors[0].count = 30;
  return expectRefusal(convert({ 'a.glb': gltf.glb() }), 'invalid-file', /^a\.glb: accessors\[0\]/);
});

test('clips are appended to a model that is otherwise untouched, and their file is credited', async () => {
  const model = sample('keeps-everything.glb');
  const motion = new TinyGltf({
    asset: { version: '2.0', copyright: 'A nod by Ada' },
    nodes: [{ name: 'Tip', translation: [0, 0.5, 0] }],
    meshes: undefined,
  });
  motion.animate('rotation', [0, 1], motion.accessor('VEC4', [0, 0, 0, 1, 1, 0, 0, 0]));
  const converted = await convert({ 'model.glb': model, 'nod.glb': motion.glb(), 'sway.txt': '0 0\n0 90\n' });
  expect(await findErrors(converted.bytes)).toEqual([]);
  const [before, after] = [openGltf(model), converted].map(describeFile);
  expect(after.animations.map(({ name }) => name)).toEqual(['Bend', 'nod', 'sway']);
  expect(after.asset).toMatchObject({
    copyright: 'Test input, free to copy\nA nod by Ada',
    extras: { tag: 'asset' },
  });
  for (const list of ['animations', 'accessors', 'bufferViews']) after[list].length = before[list].length;
  expect({ ...after, asset: before.asset }).toEqual(before);
});

test('a node with a matrix gets the same placement in the form that may be animated', async () => {
  const gltf = new TinyGltf({ nodes: [{ mesh: 0, matrix: IDENTITY.with(13, 2) }] });
  Object.assign(gltf.json.accessors[0], { min: [0, 0, 0], max: [1, 1, 0] });
  const { bytes, json } = await convert({ 'a.glb': gltf.glb(), 'turn.txt': '0\n90\n' });
  expect([json.nodes, await findErrors(bytes)]).toEqual([[{ mesh: 0, translation: [0, 2, 0] }], []]);
  const [{ values }] = (await readFiles({ 'b.glb': bytes })).rig.clips[0].tracks;
  expectNumbers(values.slice(-4), [0, 0, Math.SQRT1_2, Math.SQRT1_2]);
});

test.skipIf(!corpus).each(corpusModels)(
  '%s is converted whole, from JSON with linked files',
  (path) => {
    const files = withNeighbours(path);
    const bytes = files[path];
    if (bytes.toString('latin1', 0, 4) !== 'glTF') return expectWhole(files, path);
    const { json } = openGltf(bytes);
    json.buffers[0].uri = 'chunk.bin';
    const chunk = { [join(dirname(path), 'chunk.bin')]: bytes.subarray(28 + bytes.readUint32LE(12)) };
    return expectWhole({ ...files, ...chunk, [path]: Buffer.from(JSON.stringify(json)) }, path);
  },
  60_000,
);
