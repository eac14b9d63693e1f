import { createEncoderModule } from 'draco3d';
import fc from 'fast-check';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { describe, expect, test } from 'vitest';
import { CORNERS, expectNumbers, expectRefusal, expectRigOrReason, TinyGltf } from './tiny-gltf.ts';

const SIDE = 6;
const cells = (side) => Array.from({ length: side * side }, (_, i) => [i % side, Math.floor(i / side)]);
const POINTS = cells(SIDE).map(([x, y]) => [x, y, (x * y) % 5]);
const TRIANGLES = cells(SIDE - 1).flatMap(([x, y]) => {
  const at = y * SIDE + x;
  return [
    [at, at + 1, at + SIDE],
    [at + 1, at + SIDE + 1, at + SIDE],
  ];
});

/** Each triangle by its corners' places, whatever the order of triangles and whichever corner is first. */
function shapeOf(positions, indices) {
  const corners = [...indices].map((i) => positions.slice(3 * i, 3 * i + 3).join());
  const turnsOf = ([a, b, c]) => [`${a} ${b} ${c}`, `${b} ${c} ${a}`, `${c} ${a} ${b}`];
  return corners.flatMap((_, i) => (i % 3 === 0 ? turnsOf(corners.slice(i, i + 3)).sort()[0] : [])).sort();
}
const SHAPE = shapeOf(POINTS.flat(), TRIANGLES.flat());

/** Changes bytes of the binary chunk, which is all compressed data. */
function damageData(gltf, numRuns) {
  const glb = gltf.glb();
  const place = fc.integer({ min: glb.length - gltf.binary().length, max: glb.length - 1 });
  const edits = fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(edits, (edits) => {
    const bytes = Uint8Array.from(glb);
    for (const [at, byte] of edits) bytes[at] = byte;
    return expectRigOrReason(bytes);
  });
  return fc.assert(property, { seed: 7, numRuns });
}

const draco = await createEncoderModule();
await MeshoptEncoder.ready;

describe('Draco', () => {
  /** Lossless. A vertex at (x, y) follows joint x, and has the uv (y, x). */
  function encode(method, withMetadata) {
    const [builder, mesh, encoder] = [new draco.MeshBuilder(), new draco.Mesh(), new draco.Encoder()];
    builder.AddFacesToMesh(mesh, TRIANGLES.length, new Uint32Array(TRIANGLES.flat()));
    const add = (call, kind, Type, make) =>
      builder[call](mesh, kind, POINTS.length, make(POINTS[0]).length, new Type(POINTS.flatMap(make)));
    const ids = {
      POSITION: add('AddFloatAttribute', draco.POSITION, Float32Array, (point) => point),
      TEXCOORD_0: add('AddFloatAttribute', draco.TEX_COORD, Float32Array, ([x, y]) => [y, x]),
      JOINTS_0: add('AddUInt8Attribute', draco.GENERIC, Uint8Array, ([x]) => [x, 0, 0, 0]),
      WEIGHTS_0: add('AddUInt16Attribute', draco.GENERIC, Uint16Array, () => [65_535, 0, 0, 0]),
    };
    if (withMetadata) {
      const metadata = new draco.Metadata();
      new draco.MetadataBuilder().AddStringEntry(metadata, 'name', 'hill'.repeat(50));
      builder.AddMetadataToMesh(mesh, metadata);
      builder.SetMetadataForAttribute(mesh, ids.TEXCOORD_0, metadata);
    }
    encoder.SetEncodingMethod(draco[method]);
    const output = new draco.DracoInt8Array();
    const length = encoder.EncodeMeshToDracoBuffer(mesh, output);
    return { ids, bytes: Uint8Array.from({ length }, (_, i) => output.GetValue(i)) };
  }

  function compressed({ ids, bytes } = encode('MESH_EDGEBREAKER_ENCODING')) {
    const gltf = new TinyGltf({
      extensionsRequired: ['KHR_draco_mesh_compression'],
      bufferViews: [],
      nodes: [{ mesh: 0, skin: 0 }],
      skins: [{ joints: new Array(SIDE).fill(0) }],
    });
    gltf.chunks = [];
    const count = POINTS.length;
    gltf.json.accessors = [
      { type: 'VEC3', componentType: 5126, count },
      { type: 'VEC2', componentType: 5126, count },
      { type: 'VEC4', componentType: 5121, count },
      { type: 'VEC4', componentType: 5123, count, normalized: true },
      { type: 'SCALAR', componentType: 5123, count: 3 * TRIANGLES.length },
    ];
    Object.assign(gltf.primitive, {
      attributes: { POSITION: 0, TEXCOORD_0: 1, JOINTS_0: 2, WEIGHTS_0: 3 },
      indices: 4,
      extensions: { KHR_draco_mesh_compression: { bufferView: gltf.view(bytes), attributes: ids } },
    });
    return gltf;
  }

  test.each([
    ['MESH_EDGEBREAKER_ENCODING', false],
    ['MESH_EDGEBREAKER_ENCODING', true],
    ['MESH_SEQUENTIAL_ENCODING', false],
  ])('%s, with metadata %s, gives the mesh that was encoded', async (...how) => {
    const { rig, warnings } = await compressed(encode(...how)).read();
    const { positions, indices, uvs, influences } = rig.parts[0].mesh;
    expect([shapeOf(positions, indices), warnings]).toEqual([SHAPE, []]);
    const points = POINTS.map((_, i) => positions.subarray(3 * i));
    expect([...uvs[0]]).toEqual(points.flatMap(([x, y]) => [y, x]));
    expect([...influences.joints]).toEqual(points.flatMap(([x]) => [x, 0, 0, 0]));
  });

  test('the data decides, where the accessors miscount', async () => {
    const gltf = compressed();
    for (const accessor of gltf.json.accessors) accessor.count = 3;
    const { positions, indices } = (await gltf.read()).rig.parts[0].mesh;
    expect(shapeOf(positions, indices)).toEqual(SHAPE);
  });

  test('plain data beside it is used', async () => {
    const gltf = new TinyGltf({ extensionsUsed: ['KHR_draco_mesh_compression'] });
    gltf.primitive.extensions = { KHR_draco_mesh_compression: { bufferView: 0 } };
    const { rig, warnings } = await gltf.read();
    expect([[...rig.parts[0].mesh.positions], warnings]).toEqual([CORNERS, []]);
  });

  test.each([99, 1])('a POSITION with id %i is refused', (id) => {
    const gltf = compressed();
    gltf.primitive.extensions.KHR_draco_mesh_compression.attributes.POSITION = id;
    return expectRefusal(
      gltf.read(),
      'invalid-file',
      /primitives\[0\].*no POSITION that fits accessors\[0\]/,
    );
  });

  test.each([
    ['vertices', [0xff, 0xff, 0xff, 0x7f, 1], /268,435,455 vertices/],
    ['triangles', [3, 0xff, 0xff, 0xff, 0x7f], /Draco data of meshes\[0\].*MiB/],
  ])('a header that claims millions of %s is refused', (_, counts, words) => {
    const { ids, bytes } = encode('MESH_EDGEBREAKER_ENCODING');
    bytes.set(counts, 12);
    return expectRefusal(compressed({ ids, bytes }).read(), 'too-large', words);
  });

  test('any bytes may be wrong', () => damageData(compressed(), 100), 60_000);
});

describe('meshopt', () => {
  /** An accessor whose only data is compressed. Buffer 1 is the stand-in that has no bytes. */
  function pack(gltf, array, accessor, how, name = 'EXT_meshopt_compression') {
    const { byteStride, mode = 'ATTRIBUTES' } = how;
    const count = array.byteLength / byteStride;
    const version = name.startsWith('KHR') ? 1 : 0;
    const data = MeshoptEncoder.encodeGltfBuffer(
      new Uint8Array(array.buffer),
      count,
      byteStride,
      mode,
      version,
    );
    const bufferView = gltf.view(data.slice());
    const view = gltf.json.bufferViews[bufferView];
    view.extensions = { [name]: { ...view, mode, count, ...how } };
    Object.assign(view, { buffer: 1, byteStride });
    Object.assign(gltf.json, { buffers: [{}, {}], extensionsRequired: [name, 'KHR_mesh_quantization'] });
    return gltf.json.accessors.push({ bufferView, count, ...accessor }) - 1;
  }

  function hill(name, mode = 'TRIANGLES') {
    const gltf = new TinyGltf();
    const positions = new Int16Array(POINTS.flatMap((point) => [...point, 0]));
    const indices = new Uint16Array(TRIANGLES.flat());
    Object.assign(gltf.primitive, {
      attributes: {
        POSITION: pack(gltf, positions, { type: 'VEC3', componentType: 5122 }, { byteStride: 8 }, name),
      },
      indices: pack(gltf, indices, { type: 'SCALAR', componentType: 5123 }, { byteStride: 2, mode }, name),
    });
    return gltf;
  }

  test.each([
    ['EXT_meshopt_compression', 'TRIANGLES'],
    ['KHR_meshopt_compression', 'INDICES'],
  ])('%s with %s gives the quantised mesh that was encoded', async (name, mode) => {
    const { rig, warnings } = await hill(name, mode).read();
    const { positions, indices } = rig.parts[0].mesh;
    expect([shapeOf(positions, indices), warnings]).toEqual([SHAPE, []]);
  });

  test('each filter is undone', async () => {
    const gltf = new TinyGltf().animate('rotation', [0, 1, 2], 0);
    const filtered = (filter, encoder, numbers, byteStride, bits, type, componentType) => {
      const array = MeshoptEncoder[encoder](new Float32Array(numbers), 3, byteStride, bits);
      const accessor = { type, componentType, normalized: componentType !== 5126 };
      return pack(gltf, array, accessor, { byteStride, filter }, 'KHR_meshopt_compression');
    };
    const units = [0.6, 0, -0.8, 0, 0, 1, 0, 0, -0.8, 0.6, 0, 0];
    const colors = [1, 0.5, 0, 1, 0, 0.25, 1, 0.5, 0, 0, 0, 1];
    gltf.primitive.attributes = {
      POSITION: filtered('EXPONENTIAL', 'encodeFilterExp', CORNERS, 12, 20, 'VEC3', 5126),
      NORMAL: filtered('OCTAHEDRAL', 'encodeFilterOct', units, 8, 16, 'VEC3', 5122),
      COLOR_0: filtered('COLOR', 'encodeFilterColor', colors, 8, 16, 'VEC4', 5123),
    };
    const turns = [0, 0.6, 0, 0.8, 0.8, 0, -0.6, 0, 0, 0, 0, 1];
    const [sampler] = gltf.json.animations[0].samplers;
    sampler.output = filtered('QUATERNION', 'encodeFilterQuat', turns, 8, 16, 'VEC4', 5122);

    const { parts, clips } = (await gltf.read()).rig;
    expectNumbers(parts[0].mesh.positions, CORNERS);
    expectNumbers(
      parts[0].mesh.normals,
      units.filter((_, i) => i % 4 < 3),
      3,
    );
    expectNumbers(parts[0].mesh.colors, colors, 3);
    expectNumbers(clips[0].tracks[0].values, turns, 3);
  });

  test('the file of uncompressed data is not needed', async () => {
    const gltf = hill();
    gltf.json.buffers[1].uri = 'absent.bin';
    expect((await gltf.read()).warnings).toEqual([]);
  });

  test.each([
    [{ count: 1e9 }, 'too-large', /bufferViews\[1\] takes the model past/],
    [{ byteStride: 6 }, 'invalid-file', /bufferViews\[1\] has 36 elements of 6 bytes/],
    [{ byteStride: 12, filter: 'QUATERNION' }, 'invalid-file', /filter QUATERNION does not allow/],
    [{ byteLength: 9 }, 'invalid-file', /bufferViews\[1\] holds meshopt data that does not decode/],
    [{ mode: 'ZIP' }, 'invalid-file', /bufferViews\[1\]\.extensions\.EXT_meshopt_compression\.mode must be/],
  ])('%j is refused', (change, code, words) => {
    const gltf = hill();
    Object.assign(gltf.json.bufferViews[1].extensions.EXT_meshopt_compression, change);
    return expectRefusal(gltf.read(), code, words);
  });

  test('any bytes may be wrong', () => damageData(hill(), 300), 60_000);
});
