import { expect } from 'vitest';
import { readModel } from '../../../src/formats/read-model.ts';
import { checkRig } from '../../../src/rig/check/check-rig.ts';
import { RigstageError } from '../../../src/rig/error.ts';

const COMPONENT_TYPES = {
  Int8Array: 5120,
  Uint8Array: 5121,
  Int16Array: 5122,
  Uint16Array: 5123,
  Uint32Array: 5125,
  Float32Array: 5126,
};
const SIZES = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };

export const CORNERS = [0, 0, 0, 1, 0, 0, 0, 1, 0];
export const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** The reader looks no further than a picture's signature. */
export const PNG = new Uint8Array([0x89, 0x50, 0x4e, 0x47, 13, 10, 26, 10]);

/** A document with one triangle on one node, for a test to change. */
export class TinyGltf {
  chunks = [];
  json = { asset: { version: '2.0' }, bufferViews: [], accessors: [], nodes: [{ mesh: 0 }] };

  constructor(more = {}) {
    this.primitive = { attributes: { POSITION: this.accessor('VEC3', CORNERS) } };
    Object.assign(this.json, { meshes: [{ primitives: [this.primitive] }] }, more);
  }

  view(array, more = {}) {
    const last = this.json.bufferViews.at(-1);
    const byteOffset = last ? 4 * Math.ceil((last.byteOffset + last.byteLength) / 4) : 0;
    this.chunks.push(Buffer.from(array.buffer), Buffer.alloc(-array.byteLength & 3));
    return this.json.bufferViews.push({ buffer: 0, byteOffset, byteLength: array.byteLength, ...more }) - 1;
  }

  accessor(type, numbers, more = {}) {
    const array = Array.isArray(numbers) ? new Float32Array(numbers) : numbers;
    const componentType = COMPONENT_TYPES[array.constructor.name];
    const count = array.length / SIZES[type];
    return (
      this.json.accessors.push({ bufferView: this.view(array), componentType, type, count, ...more }) - 1
    );
  }

  attribute(name, ...accessor) {
    this.primitive.attributes[name] = this.accessor(...accessor);
    return this;
  }

  /** `more` adds to the sampler. */
  animate(path, times, output, more = {}) {
    const samplers = [{ input: this.accessor('SCALAR', times), output, ...more }];
    this.json.animations ??= [];
    this.json.animations.push({ samplers, channels: [{ sampler: 0, target: { node: 0, path } }] });
    return this;
  }

  material(material) {
    this.primitive.material = 0;
    this.json.materials = [material];
    return this;
  }

  /** Makes texture 0, and uvs for it. */
  picture(image = { bufferView: this.view(PNG) }) {
    Object.assign(this.json, { images: [image], textures: [{ source: 0 }] });
    return this.attribute('TEXCOORD_0', 'VEC2', [0, 0, 1, 0, 0, 1]);
  }

  textured(image) {
    return this.picture(image).material({ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } });
  }

  binary() {
    return Buffer.concat(this.chunks);
  }

  text(uri = `data:application/octet-stream;base64,${this.binary().toString('base64')}`) {
    return JSON.stringify({ buffers: [{ uri, byteLength: this.binary().length }], ...this.json });
  }

  glb(padding = ' ') {
    const binary = this.binary();
    const text = Buffer.from(JSON.stringify({ buffers: [{ byteLength: binary.length }], ...this.json }));
    const json = Buffer.concat([text, Buffer.alloc(4 + (-text.length & 3), padding)]);
    const words = (...values) => Buffer.from(new Uint32Array(values).buffer);
    const header = words(0x46546c67, 2, 28 + json.length + binary.length, json.length, 0x4e4f534a);
    return Buffer.concat([header, json, words(binary.length, 0x004e4942), binary]);
  }

  read() {
    return readFiles({ 'tiny.glb': this.glb() });
  }
}

/** A document that uses most of what the reader knows. */
export function richGltf() {
  const gltf = new TinyGltf({
    scene: 0,
    scenes: [{ nodes: [0, 1] }],
    extensionsUsed: ['KHR_texture_transform'],
  })
    .picture()
    .material({
      pbrMetallicRoughness: {
        baseColorFactor: [1, 0.5, 0, 1],
        roughnessFactor: 0.5,
        baseColorTexture: { index: 0, extensions: { KHR_texture_transform: { scale: [2, 2], texCoord: 0 } } },
      },
      emissiveFactor: [0, 0, 1],
      alphaMode: 'MASK',
    })
    .attribute('NORMAL', 'VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1])
    .attribute('COLOR_0', 'VEC3', CORNERS)
    .attribute('JOINTS_0', 'VEC4', new Uint8Array([0, 1, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0]))
    .attribute('WEIGHTS_0', 'VEC4', [1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0]);
  const sparse = {
    count: 1,
    indices: { bufferView: gltf.view(new Uint8Array([2])), componentType: 5121 },
    values: { bufferView: gltf.view(new Float32Array([0, 0, 1])) },
  };
  gltf.primitive.indices = gltf.accessor('SCALAR', new Uint16Array([0, 1, 2]));
  gltf.primitive.targets = [{ POSITION: gltf.accessor('VEC3', CORNERS, { sparse }) }];
  gltf.json.skins = [
    { joints: [1, 2], inverseBindMatrices: gltf.accessor('MAT4', [...IDENTITY, ...IDENTITY]) },
  ];
  gltf.json.nodes = [
    { name: 'Body', mesh: 0, skin: 0, weights: [0.5] },
    { name: 'Hip', children: [2], matrix: IDENTITY },
    { name: 'Knee', translation: [0, 1, 0], rotation: [0, 0, 0, 1] },
  ];
  return gltf
    .animate('rotation', [0, 1], gltf.accessor('VEC4', [0, 0, 0, 1, 0, 1, 0, 0]))
    .animate('weights', [0], gltf.accessor('SCALAR', [0, 1, 0]), { interpolation: 'CUBICSPLINE' });
}

/** `contents` maps each file's path in a dropped folder to its text or bytes. */
export function readFiles(contents) {
  const files = Object.entries(contents).map(([path, content]) =>
    Object.assign(new File([content], path.split('/').at(-1)), {
      webkitRelativePath: path.includes('/') ? path : '',
    }),
  );
  return readModel({ files });
}

export async function expectRefusal(reading, code, words) {
  const error = await reading.then(
    () => 'no error',
    (error) => error,
  );
  expect(error).toBeInstanceOf(RigstageError);
  expect({ code: error.code, message: error.message }).toEqual({
    code,
    message: expect.stringMatching(words),
  });
}

export function expectNumbers(actual, expected, digits = 5) {
  expect([...actual]).toEqual(expected.map((value) => expect.closeTo(value, digits)));
}

export function expectWarnings(warnings, ...patterns) {
  expect(warnings).toEqual(patterns.map((pattern) => expect.stringMatching(pattern)));
}

function isFiniteThroughout(value) {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || Object.values(value).every(isFiniteThroughout);
}

export async function expectRigOrReason(bytes) {
  const outcome = await readFiles({ 'a.glb': bytes }).catch((error) => error);
  if (outcome.rig) {
    // On its own, it trusts nothing that the reader has found.
    checkRig(outcome.rig);
    return isFiniteThroughout(outcome.rig);
  }
  expect(outcome).toBeInstanceOf(RigstageError);
  expect(outcome.message).toMatch(/^a\.glb: /);
  // A cause would mean that the fault was met by accident, not found by a check.
  expect(outcome.cause).toBeUndefined();
}
