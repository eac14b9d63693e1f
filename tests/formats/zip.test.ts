import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { expectRefusal, expectWarnings, PNG, TinyGltf } from './gltf/tiny-gltf.ts';
import { read, TRIANGLE } from './obj/tiny-obj.ts';

const zip = (contents, options) =>
  Buffer.from(
    zipSync(
      Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, Buffer.from(content)])),
      options,
    ),
  );

/** Overwrites a field of the first entry in the list of files. */
function patched(bytes, offset, value, size = 4) {
  bytes.writeUintLE(value, bytes.indexOf('PK\x01\x02') + offset, size);
  return bytes;
}

const FIGURE = {
  'bot/': '',
  'bot/tête.obj': `mtllib a.mtl\nusemtl skin\n${TRIANGLE}`,
  'bot/a.mtl': 'newmtl skin\nmap_Kd maps\\p.png',
  'bot\\maps\\p.png': PNG,
  'bot/._tête.obj': TRIANGLE,
  '__MACOSX/bot/arm.obj': TRIANGLE,
};

test.each([
  ['deflated', { 'a.zip': zip(FIGURE) }],
  ['stored, with no extension', { download: zip(FIGURE, { level: 0 }) }],
  ['in another', { 'a.zip': zip({ 'source/b.zip': zip(FIGURE), 'readme.txt': 'Hello' }) }],
])('a zip that is %s opens as its folder would', async (_, files) => {
  const { rig, warnings } = await read(files);
  expect([rig.name, rig.joints.length, warnings]).toEqual(['tête.obj', 1, []]);
  expect(rig.parts[0].material.texture.picture.bytes).toEqual(PNG);
});

test('zip64 sizes are read', async () => {
  const wide = new BigUint64Array([BigInt(TRIANGLE.length), BigInt(TRIANGLE.length), 0n]);
  const bytes = zip({ 'a.obj': TRIANGLE }, { level: 0, extra: { 9: new Uint8Array(wide.buffer) } });
  // fflate keeps the zip64 field's number, 1, for itself.
  patched(bytes, 46 + 'a.obj'.length, 1, 2);
  for (const offset of [20, 24, 42]) patched(bytes, offset, 0xffffffff);
  expect((await read({ 'a.zip': bytes })).rig.parts.length).toBe(1);
});

test('a loose model finds its files in a zip, and is preferred to one there', async () => {
  const gltf = new TinyGltf();
  const { rig, warnings } = await read({
    'old.zip': zip({ 'd.bin': gltf.binary(), 'b.glb': gltf.glb() }),
    'x/y/a.gltf': gltf.text('d.bin'),
  });
  expect(rig.name).toBe('a.gltf');
  expectWarnings(warnings, /and not old\.zip\/b\.glb/);
});

test('beside a model, a bad zip is a warning and a document is not opened', async () => {
  const { warnings } = await read({
    'a.obj': TRIANGLE,
    'b.zip': 'PK',
    'report.docx': zip({ 'c.obj': TRIANGLE }),
  });
  expectWarnings(warnings, /zip is left out: b\.zip/);
});

const single = () => zip({ 'a.obj': TRIANGLE });
test.each([
  [single().subarray(0, -30), 'invalid-file', /^a\.zip: .*cut short/],
  [patched(single(), 16, 1), 'invalid-file', /^a\.obj: its checksum is wrong/],
  [patched(single(), 8, 1, 2), 'unsupported', /^a\.zip: a\.obj needs a password/],
  [patched(single(), 10, 14, 2), 'unsupported', /method 14/],
  [patched(single(), 24, 2 ** 30 + 1), 'too-large', /^a\.zip: .*1,073,741,825 bytes once unzipped/],
  [
    patched(zip({ 'a.obj': TRIANGLE.repeat(9000) }), 24, 5000),
    'invalid-file',
    /^a\.obj: it unzips to more than the 5000/,
  ],
  [[1, 2, 3].reduce((inner) => zip({ 'b.zip': inner }), single()), 'too-large', /4 levels of zips/],
  [zip({}), 'invalid-file', /no files/],
])('refusal %# names its cause', (bytes, code, words) =>
  expectRefusal(read({ 'a.zip': bytes }), code, words),
);

test('the unzipped limit is on all zips together', () => {
  const half = () => patched(single(), 24, 2 ** 29 + 1);
  return expectRefusal(read({ 'a.zip': half(), 'b.zip': half() }), 'too-large', /^b\.zip: .*unzipped/);
});
