import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { expectRefusal, expectWarnings, readFiles } from './tiny-gltf.ts';

const corpus = process.env.RIGSTAGE_CORPUS;
const isModel = (path) => /\.(gltf|glb|vrm)$/i.test(path);
const paths = corpus ? readdirSync(corpus, { recursive: true }).sort() : [];

const REFUSED = {
  'RiggedFigure.gltf': /KHR_draco_mesh_compression/,
  'meshopt-no-fallback.gltf': /EXT_meshopt_compression/,
};
const WARNED = {
  'RobotExpressive.glb': /do not sum to 1/,
  'CesiumBalloonKTX2.glb': /KHR_texture_basisu|KTX2/,
  'meshopt-fallback.gltf': /EXT_meshopt_compression/,
  'Animation_NodeMisc_08.gltf': /no node/,
};

function readWithNeighbours(model) {
  const neighbours = paths.filter(
    (path) => path.startsWith(dirname(model)) && /\.(bin|png|jpe?g|webp)$/i.test(path),
  );
  return readFiles(
    Object.fromEntries([...neighbours, model].map((path) => [path, readFileSync(join(corpus, path))])),
  );
}

function readJson(path) {
  const bytes = readFileSync(join(corpus, path));
  const json =
    bytes.toString('latin1', 0, 4) === 'glTF' ? bytes.subarray(20, 20 + bytes.readUint32LE(12)) : bytes;
  return JSON.parse(new TextDecoder().decode(json));
}

if (!corpus) test.skip('the corpus is skipped: set RIGSTAGE_CORPUS to its folder', () => {});
else {
  test.each(paths.filter(isModel))('%s', async (path) => {
    const name = basename(path);
    if (REFUSED[name]) return expectRefusal(readWithNeighbours(path), 'unsupported', REFUSED[name]);
    const { rig, warnings } = await readWithNeighbours(path);
    const { nodes, animations = [] } = readJson(path);
    const namesOf = (list) => list.map(({ name = '' }) => name);
    expect([namesOf(rig.joints), namesOf(rig.clips)]).toEqual([namesOf(nodes), namesOf(animations)]);
    expect(rig.parts.length).toBeGreaterThan(0);
    expectWarnings(warnings, ...(WARNED[name] ? Array(warnings.length || 1).fill(WARNED[name]) : []));
  });

  test("TextureTransformTest's turned arrow points at the green marker", async () => {
    const { rig } = await readWithNeighbours(
      paths.find((path) => path.endsWith('TextureTransformTest.gltf')),
    );
    const quad = rig.parts.find(({ joint }) => rig.joints[joint].name === 'Rotation');
    const [x, y] = rig.joints.find(({ name }) => name === 'Rotation - Correct').translation;
    const [u, v] = [0.5 + x, 0.5 - y];
    const [a, b, c, d, e, f] = quad.material.texture.transform;
    // The arrow lies along the diagonal of its picture.
    expect(a * u + c * v + e).toBeCloseTo(b * u + d * v + f, 5);
  });
}
