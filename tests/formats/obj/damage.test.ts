import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { RigstageError } from '../../../src/rig/error.ts';
import { PNG } from '../gltf/tiny-gltf.ts';
import { read } from './tiny-obj.ts';

const OBJ = `mtllib a.mtl
o Body
v 0 0 0 1 0 0
v 2 0 0
v 2 2 0.5
v 1 1 0
v 0 2 1e-3
vt 0 0
vt 1 1
vn 0 0 1
usemtl skin
s 1
f 1/1 2/2 3/1 4/2 5/1
g Arm
f -1//1 -2//1 \\
  -3//1
s off
f 1 2 3 4
`;
const MTL =
  'newmtl skin\nKd 1 0.5 0\nKs 1\nKe 0 0 1\nNs 50\nd 0.5\nmap_Kd -s 2 2 -o 1 1 -clamp on p.png\nmap_Ke p.png\n';
const FILES = { 'a.obj': Buffer.from(OBJ), 'a.mtl': Buffer.from(MTL), 'p.png': PNG };
const SCRAPS = [
  '',
  ' ',
  '\n',
  '\0',
  '-',
  '/',
  '\\',
  '#',
  '0',
  '9',
  'e38',
  'e999',
  'nan',
  ',',
  '\nf ',
  '\nv ',
  '99999999999',
  '\xff',
];

/** The bytes with a few stretches replaced, or cut short. */
const damaged = (bytes) =>
  fc
    .array(
      fc.tuple(
        fc.nat(bytes.length),
        fc.constantFrom(0, 1, 1, 1, 4, 1e6),
        fc.oneof(
          fc.constantFrom(...SCRAPS),
          fc.nat(255).map((code) => String.fromCharCode(code)),
        ),
      ),
      { minLength: 1, maxLength: 3 },
    )
    .map((edits) =>
      edits.reduce(
        (now, [at, length, scrap]) =>
          Buffer.concat([now.subarray(0, at), Buffer.from(scrap, 'latin1'), now.subarray(at + length)]),
        Buffer.from(bytes),
      ),
    );

/** Gives the model, or nothing if it is refused in `words`. */
async function survive(contents, words) {
  const result = await read(contents).catch((error) => error);
  if (result instanceof Error) {
    expect(result).toBeInstanceOf(RigstageError);
    expect(result.message).toMatch(words);
    return undefined;
  }
  for (const { mesh } of result.rig.parts) {
    const { positions, normals = [], uvs: [uv] = [[]], colors = [] } = mesh;
    expect([...positions, ...normals, ...uv, ...colors].every(Number.isFinite)).toBe(true);
  }
  return result;
}

const holds = (bytes, check) => fc.assert(fc.asyncProperty(damaged(bytes), check), { seed: 4, numRuns: 300 });

test('a damaged OBJ loads, or is refused with its file and line', () =>
  holds(FILES['a.obj'], async (bytes) => {
    await survive({ ...FILES, 'a.obj': bytes }, /^a\.obj: (line \d+: |it has no faces|it is not text)/);
  }));

test('a damaged MTL never costs the model', () =>
  holds(FILES['a.mtl'], async (bytes) => {
    expect((await read({ ...FILES, 'a.mtl': bytes })).rig.parts.length).toBe(2);
  }));

test.each([0, 6])('a damaged zip of level %i is refused, or gives the right shape', async (level) => {
  const meshes = ({ rig }) => rig.parts.map(({ mesh }) => [mesh.positions, mesh.indices]);
  const right = meshes(await read(FILES));
  await holds(zipSync(FILES, { level, mtime: '2020-02-02' }), async (bytes) => {
    const model = await survive({ 'a.zip': bytes }, /^a\.zip: |\.obj: |^None of a\.zip|^There are no files/);
    if (model) expect(meshes(model)).toEqual(right);
  });
});
