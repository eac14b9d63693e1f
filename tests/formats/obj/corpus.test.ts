import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { Vector3 } from 'three';
import { MTLLoader } from 'three/addons/loaders/MTLLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { describe, expect, test } from 'vitest';
import { expectNumbers, expectWarnings } from '../gltf/tiny-gltf.ts';
import { areaOf, perCorner, read } from './tiny-obj.ts';

const corpus = process.env.RIGSTAGE_CORPUS && join(process.env.RIGSTAGE_CORPUS, 'obj');
const list = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .sort();
const contentsOf = (folder, keep = () => true) =>
  Object.fromEntries(
    list(folder)
      .filter(keep)
      .map((path) => [path, readFileSync(join(folder, path))]),
  );

/** Fails unless each point of either list is within `tolerance` of one of the other. */
function expectSamePoints(a, b, tolerance) {
  for (const [from, to] of [
    [a, b],
    [b, a],
  ]) {
    const known = new Set(to.map(String));
    const strays = from.filter(
      (p) =>
        !known.has(String(p)) && !to.some((q) => p.every((value, i) => Math.abs(value - q[i]) <= tolerance)),
    );
    expect(strays).toEqual([]);
  }
}

describe.skipIf(!corpus)('the OBJ corpus (skipped without RIGSTAGE_CORPUS)', () => {
  const paths = corpus ? list(corpus).filter((path) => path.endsWith('.obj')) : [];

  test.each(paths)('%s has the corners, area and colours that three.js finds', async (path) => {
    const name = basename(path);
    const contents = contentsOf(
      join(corpus, dirname(path)),
      (file) => file === name || !/\.obj$|twin/.test(file),
    );
    const { rig, warnings } = await read(contents);
    expect(warnings).toEqual([]);

    const theirs = new OBJLoader().parse(`${contents[name]}`).children;
    const hasNormals = /^vn/m.test(contents[name]);
    const round = (value) => Math.round(value * 1e4) / 1e4;
    const corner = (position, uv, normal) => [...position, ...(uv ?? []), ...(normal ?? [])].map(round);
    const ours = rig.parts.flatMap(({ mesh: { positions, uvs, normals } }) =>
      Array.from({ length: positions.length / 3 }, (_, i) =>
        corner(
          positions.subarray(3 * i, 3 * i + 3),
          uvs?.[0].subarray(2 * i, 2 * i + 2),
          normals?.subarray(3 * i, 3 * i + 3),
        ),
      ),
    );
    const expected = theirs.flatMap(
      ({
        geometry: {
          attributes: { position, uv, normal },
        },
      }) =>
        Array.from({ length: position.count }, (_, i) =>
          corner(
            new Vector3().fromBufferAttribute(position, i),
            uv && [uv.getX(i), 1 - uv.getY(i)],
            hasNormals ? new Vector3().fromBufferAttribute(normal, i).normalize() : undefined,
          ),
        ),
    );
    expectSamePoints(ours, expected, 2e-4);

    // three.js fans every polygon, which covers a notch. Each cap of the concave model is 4 less a notch of 0.87836.
    const area = areaOf(rig.parts.flatMap(({ mesh }) => perCorner(mesh, mesh.positions)));
    const concave = 2 * (4 - 0.87836) + 0.727044 * (6 + 2 * Math.hypot(0.87836, 1));
    const fanned = areaOf(theirs.flatMap(({ geometry }) => [...geometry.attributes.position.array]));
    expect(area / (name === 'concave.obj' ? concave : fanned)).toBeCloseTo(1, 3);

    const mtl = Object.keys(contents)
      .filter((file) => file.endsWith('.mtl'))
      .map((file) => contents[file])
      .join('\n');
    const { materialsInfo } = new MTLLoader().parse(mtl, '');
    const looks = theirs.flatMap(({ material }) => material).map(({ name }) => materialsInfo[name]);
    expect(
      new Set(rig.parts.map(({ material }) => `${material.color} ${material.texture?.picture.name}`)),
    ).toEqual(new Set(looks.map(({ kd, map_kd }) => `${kd} ${map_kd?.split(/[ \\]/).at(-1)}`)));
  });

  test('the six parts of the dummy are its glTF twin', async () => {
    const { rig, warnings } = await read(contentsOf(join(corpus, 'kaykit-dummy')));
    expectWarnings(warnings, /and not gltf-twin.Dummy_Base\.gltf/);
    const { rig: twin } = await read(contentsOf(join(corpus, 'kaykit-dummy/gltf-twin')));
    const origin = (joint) =>
      joint < 0
        ? new Vector3()
        : origin(twin.joints[joint].parent).add(new Vector3(...twin.joints[joint].translation));
    const corners = ({ positions, uvs }, offset) =>
      Array.from({ length: positions.length / 3 }, (_, i) => [
        ...new Vector3().fromArray(positions, 3 * i).add(offset),
        ...uvs[0].subarray(2 * i, 2 * i + 2),
      ]);

    expect([rig.joints.length, new Set(rig.parts.map(({ material }) => material)).size]).toEqual([6, 1]);
    for (const { joint, mesh, material } of twin.parts) {
      const part = rig.parts.find((part) => rig.joints[part.joint].name.endsWith(twin.joints[joint].name));
      expectSamePoints(corners(part.mesh, new Vector3()), corners(mesh, origin(joint)), 1e-4);
      expectNumbers(
        [areaOf(perCorner(part.mesh, part.mesh.positions))],
        [areaOf(perCorner(mesh, mesh.positions))],
        2,
      );
      expect(Buffer.compare(part.material.texture.picture.bytes, material.texture.picture.bytes)).toBe(0);
    }
  });
});
