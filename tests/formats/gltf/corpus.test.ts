import { basename } from 'node:path';
import { expect, test } from 'vitest';
import { corpus, corpusModels, paths, withNeighbours } from './corpus.ts';
import { openGltf } from './inspect.ts';
import { expectWarnings, readFiles } from './tiny-gltf.ts';

const WARNED = {
  'RobotExpressive.glb': /do not sum to 1/,
  'Godette_vrm_v4.vrm': /^These features of VRM .*: toon shading, spring bones, expressions\.$/,
  'Animation_NodeMisc_08.gltf': /no node/,
};

const readWithNeighbours = (model) => readFiles(withNeighbours(model));

if (!corpus) test.skip('the corpus is skipped: set RIGSTAGE_CORPUS to its folder', () => {});
else {
  test.each(corpusModels)('%s', async (path) => {
    const name = basename(path);
    const { rig, warnings } = await readWithNeighbours(path);
    const { nodes, animations = [] } = openGltf(withNeighbours(path)[path]).json;
    const namesOf = (list) => list.map(({ name = '' }) => name);
    expect([namesOf(rig.joints), namesOf(rig.clips)]).toEqual([namesOf(nodes), namesOf(animations)]);
    expect(rig.parts.length).toBeGreaterThan(0);
    expectWarnings(warnings, ...(WARNED[name] ? Array(warnings.length || 1).fill(WARNED[name]) : []));
  });

  test("the Draco RiggedFigure has its plain twin's vertices, each on the same joints", async () => {
    const readMesh = async (end) =>
      (await readWithNeighbours(paths.find((path) => path.endsWith(end)))).rig.parts[0].mesh;
    const [plain, draco] = [await readMesh('RiggedFigure.glb'), await readMesh('RiggedFigure.gltf')];
    const verticesOf = ({ positions, influences: { joints, weights } }) =>
      Array.from({ length: positions.length / 3 }, (_, i) => {
        const byJoint = new Array(19).fill(0);
        for (let slot = 4 * i; slot < 4 * i + 4; slot++) byJoint[joints[slot]] += weights[slot];
        return [...positions.subarray(3 * i, 3 * i + 3), ...byJoint];
      });
    const twins = verticesOf(plain);
    const hasTwin = (vertex) =>
      twins.some((twin) => twin.every((value, i) => Math.abs(value - vertex[i]) < 0.01));
    expect([draco.indices.length, verticesOf(draco).every(hasTwin)]).toEqual([plain.indices.length, true]);
  });

  test.each(['meshopt-fallback.gltf', 'meshopt-no-fallback.gltf'])('%s starts with a cube', async (name) => {
    const { rig } = await readWithNeighbours(paths.find((path) => path.endsWith(name)));
    const { positions, normals, indices } = rig.parts[0].mesh;
    expect([new Set(positions), indices.length]).toEqual([new Set([0, 16_383]), 36]);
    // Each normal points out of a face that its vertex lies on.
    const outward = normals.filter((normal, i) => normal * Math.sign(positions[i] - 1) > 0.99);
    expect(outward).toHaveLength(24);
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
