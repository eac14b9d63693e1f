import { describe, expect, test } from 'vitest';
import { CORNERS, expectNumbers, expectRefusal, expectWarnings, TinyGltf } from './tiny-gltf.ts';

async function readMesh(gltf, ...warnings) {
  const model = await gltf.read();
  expectWarnings(model.warnings, ...warnings);
  return model.rig.parts[0]?.mesh;
}

const thrice = (...numbers) => [...numbers, ...numbers, ...numbers];

describe('topology', () => {
  test('a bare triangle gains nothing', async () => {
    expect(await readMesh(new TinyGltf())).toStrictEqual({ positions: new Float32Array(CORNERS) });
  });

  test.each([
    [5, undefined, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    [6, undefined, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
    [5, [4, 3, 2, 1], [4, 3, 2, 3, 1, 2]],
    [4, [4, 3, 2], [4, 3, 2]],
  ])('mode %i with indices %j', async (mode, indices, expected) => {
    const gltf = new TinyGltf().attribute('POSITION', 'VEC3', new Float32Array(15));
    Object.assign(gltf.primitive, {
      mode,
      indices: indices && gltf.accessor('SCALAR', new Uint8Array(indices)),
    });
    expect((await readMesh(gltf)).indices).toEqual(new Uint32Array(expected));
  });

  test('primitives share the indices that they share in the file, which must suit each', async () => {
    const gltf = new TinyGltf().attribute('POSITION', 'VEC3', new Float32Array(12));
    gltf.primitive.indices = gltf.accessor('SCALAR', new Uint16Array([1, 2, 3]));
    const { primitives } = gltf.json.meshes[0];
    primitives.push({ ...gltf.primitive });
    const [first, second] = (await gltf.read()).rig.parts;
    expect(second.mesh.indices).toBe(first.mesh.indices);

    primitives[1].attributes = { POSITION: gltf.accessor('VEC3', CORNERS) };
    await expectRefusal(gltf.read(), 'invalid-file', /primitives\[1\].indices refers to vertex 3/);
  });

  test.each([0, 1, 2, 3])('mode %i is left out', async (mode) => {
    const gltf = new TinyGltf();
    gltf.primitive.mode = mode;
    expect(await readMesh(gltf, /primitives\[0\].*points and lines/)).toBeUndefined();
  });

  test('an incomplete triangle is left out', async () => {
    const gltf = new TinyGltf().attribute('POSITION', 'VEC3', new Float32Array(12));
    expect([...(await readMesh(gltf, /incomplete/)).indices]).toEqual([0, 1, 2]);
  });
});

describe('attributes', () => {
  test('interleaved and quantised', async () => {
    const gltf = new TinyGltf({ extensionsRequired: ['KHR_mesh_quantization'] });
    const bufferView = gltf.view(new Int8Array(thrice(1, 2, -3, 0, 127, -128, 0, 0)), { byteStride: 8 });
    gltf.attribute('POSITION', 'VEC3', new Int8Array(9), { bufferView });
    gltf.attribute('NORMAL', 'VEC3', new Int8Array(9), { bufferView, byteOffset: 4, normalized: true });
    const { positions, normals } = await readMesh(gltf);
    expect([[...positions], [...normals]]).toEqual([thrice(1, 2, -3), thrice(1, -1, 0)]);
  });

  test.each([
    [1, 12],
    [0, 13],
  ])('floats at offset %i with stride %i', async (byteOffset, byteStride) => {
    const bytes = new DataView(new ArrayBuffer(40));
    for (const [i, value] of CORNERS.entries())
      bytes.setFloat32(byteOffset + byteStride * Math.floor(i / 3) + 4 * (i % 3), value, true);
    const gltf = new TinyGltf();
    Object.assign(gltf.json.accessors[0], { bufferView: gltf.view(bytes, { byteStride }), byteOffset });
    expect([...(await readMesh(gltf)).positions]).toEqual(CORNERS);
  });

  test('an array does not keep the file alive', async () => {
    expect((await readMesh(new TinyGltf())).positions.buffer.byteLength).toBe(36);
  });

  test('sparse, over data at an offset and over zeros', async () => {
    const gltf = new TinyGltf();
    const indices = { bufferView: gltf.view(new Uint16Array([1])), componentType: 5123 };
    const sparse = { count: 1, indices, values: { bufferView: gltf.view(new Float32Array([7, 8, 9])) } };
    gltf.attribute('POSITION', 'VEC3', [5, 5, 5, ...CORNERS], { byteOffset: 12, count: 3, sparse });
    gltf.primitive.targets = [
      { POSITION: gltf.accessor('VEC3', CORNERS, { bufferView: undefined, sparse }) },
    ];
    const { positions, targets } = await readMesh(gltf);
    expect([...positions]).toEqual([0, 0, 0, 7, 8, 9, 0, 1, 0]);
    expect([...targets[0].positions]).toEqual([0, 0, 0, 7, 8, 9, 0, 0, 0]);

    sparse.indices.bufferView = gltf.view(new Uint16Array([256]));
    await expectRefusal(gltf.read(), 'invalid-file', /sparse replaces element 256/);
  });

  test.each([
    ['VEC3', thrice(0.5, 2, -1), thrice(0.5, 1, 0, 1)],
    ['VEC4', new Uint8Array(thrice(255, 51, 0, 102)), thrice(1, 0.2, 0, 0.4)],
  ])('%s colours become rgba', async (type, stored, expected) => {
    expectNumbers((await readMesh(new TinyGltf().attribute('COLOR_0', type, stored))).colors, expected);
  });

  test("a uv set keeps the file's number, and a missing one is told", async () => {
    const baseColorTexture = { index: 0, texCoord: 2 };
    const gltf = new TinyGltf().picture().material({ pbrMetallicRoughness: { baseColorTexture } });
    expect((await readMesh(gltf, /lacks TEXCOORD_2/)).uvs).toHaveLength(3);
    gltf.attribute('TEXCOORD_2', 'VEC2', thrice(3, 4));
    expect([...(await readMesh(gltf)).uvs[2]]).toEqual(thrice(3, 4));
  });

  test('morph targets have positions and normals', async () => {
    const gltf = new TinyGltf().attribute('NORMAL', 'VEC3', CORNERS);
    gltf.primitive.targets = [{ POSITION: 0, TANGENT: -1 }, { NORMAL: 1 }];
    const offsets = new Float32Array(CORNERS);
    expect((await readMesh(gltf)).targets).toStrictEqual([{ positions: offsets }, { normals: offsets }]);
  });

  test('NaN is repaired in a normal', async () => {
    const gltf = new TinyGltf().attribute('NORMAL', 'VEC3', thrice(Number.NaN, 0, 1));
    expect([...(await readMesh(gltf, /NORMAL holds NaN/)).normals]).toEqual(thrice(0, 0, 1));
  });

  test.each([
    [['POSITION', 'VEC3', thrice(0, Number.NaN, 0)], /POSITION holds NaN/],
    [['POSITION', 'VEC2', thrice(0, 0)], /POSITION must be VEC3/],
    [['NORMAL', 'VEC3', [0, 0, 1]], /NORMAL has 1 elements.*3 vertices/],
    [['NORMAL', 'VEC3', CORNERS, { byteOffset: 4 }], /accessors\[1\] ends at byte 40/],
  ])('bad attribute %# is refused', (attribute, words) =>
    expectRefusal(new TinyGltf().attribute(...attribute).read(), 'invalid-file', words),
  );

  test('an index past the vertices is refused', () => {
    const gltf = new TinyGltf();
    gltf.primitive.indices = gltf.accessor('SCALAR', new Uint16Array([0, 1, 3]));
    return expectRefusal(
      gltf.read(),
      'invalid-file',
      /^tiny\.glb: meshes\[0\]\.primitives\[0\]\.indices.*vertex 3/,
    );
  });
});

describe('influences', () => {
  const skinned = (joints, weights) =>
    new TinyGltf({ nodes: [{ mesh: 0, skin: 0 }], skins: [{ joints: [0, 0, 0, 0, 0, 0] }] })
      .attribute('JOINTS_0', 'VEC4', new Uint8Array(thrice(...joints)))
      .attribute('WEIGHTS_0', 'VEC4', thrice(...weights));

  test.each([
    ['nearly right', [1, 2, 0, 0], [0.499, 0.499, 0, 0], [1, 2, 0, 0], [0.5, 0.5, 0, 0], []],
    ['clearly off', [1, 2, 0, 0], [1.5, 0.5, 0, 0], [1, 2, 0, 0], [0.75, 0.25, 0, 0], [/do not sum to 1/]],
    ['all zero', [9, 9, 9, 9], [0, 0, 0, 0], [0, 0, 0, 0], [1, 0, 0, 0], [/no skin weights/]],
    ['zero on stray joints last', [2, 255, 0, 255], [1, 0, 0, 0], [2, 0, 0, 0], [1, 0, 0, 0], []],
    ['negative', [1, 2, 3, 0], [0.75, 0.75, -0.5, 0], [1, 2, 0, 0], [0.5, 0.5, 0, 0], [/do not sum/]],
    ['NaN', [1, 2, 3, 4], [1, Number.NaN, 0, Infinity], [1, 0, 0, 0], [1, 0, 0, 0], []],
    ['zero on a stray joint', [255, 2, 255, 255], [0, 1, 0, 0], [2, 0, 0, 0], [1, 0, 0, 0], []],
  ])('weights that are %s', async (_, joints, weights, keptJoints, keptWeights, warnings) => {
    const { influences } = await readMesh(skinned(joints, weights), ...warnings);
    expect([...influences.joints]).toEqual(thrice(...keptJoints));
    expectNumbers(influences.weights, thrice(...keptWeights));
  });

  test('of six, the largest four are kept', async () => {
    const gltf = skinned([0, 1, 2, 3], [0.1, 0.2, 0.2, 0.16])
      .attribute('JOINTS_1', 'VEC4', new Uint16Array(thrice(4, 5, 0, 0)))
      .attribute('WEIGHTS_1', 'VEC4', thrice(0.24, 0.1, 0, 0));
    const { influences } = await readMesh(gltf, /more than four/);
    expect([...influences.joints]).toEqual(thrice(4, 1, 2, 3));
    expectNumbers(influences.weights, thrice(0.3, 0.25, 0.25, 0.2));
  });

  test('weight on a joint that the skin lacks is refused', () =>
    expectRefusal(
      skinned([6, 0, 0, 0], [1, 0, 0, 0]).read(),
      'invalid-file',
      /^tiny\.glb.*skin's joints, but is 6/,
    ));

  test('a skin with no influences leaves the part rigid', async () => {
    await readMesh(new TinyGltf({ nodes: [{ mesh: 0, skin: 0 }], skins: [{ joints: [0] }] }), /kept rigid/);
  });
});
