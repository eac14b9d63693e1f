import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RigstageError } from '../../src/rig/error.ts';
import { expectRefusal, readFiles, richGltf, TinyGltf } from './tiny-gltf.ts';

const RUNS = { seed: 7, numRuns: 1000 };

let spies = [];
beforeEach(() => {
  spies = ['debug', 'info', 'log', 'warn', 'error'].map((level) => vi.spyOn(console, level));
});
afterEach(() => {
  const logged = spies.flatMap((spy) => spy.mock.calls);
  vi.restoreAllMocks();
  expect(logged).toEqual([]);
});

/** The keys that lead to each value inside `value`. */
function listPaths(value) {
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, item]) => [
    [key],
    ...listPaths(item).map((path) => [key, ...path]),
  ]);
}

function isFiniteThroughout(value) {
  if (typeof value === 'number') return Number.isFinite(value);
  return typeof value !== 'object' || Object.values(value).every(isFiniteThroughout);
}

async function expectRigOrReason(bytes) {
  const outcome = await readFiles({ 'a.glb': bytes }).catch((error) => error);
  if (outcome.rig) return isFiniteThroughout(outcome.rig);
  expect(outcome).toBeInstanceOf(RigstageError);
  expect(outcome.message).toMatch(/^a\.glb: /);
  // A cause would mean that the fault was met by accident, not found by a check.
  expect(outcome.cause).toBeUndefined();
}

test('the undamaged document loads with no warning', async () => {
  expect((await richGltf().read()).warnings).toEqual([]);
});

test('any values of the JSON may be wrong', () => {
  const wrong = fc.oneof(
    fc.integer({ min: -2, max: 14 }),
    fc.constantFrom(
      undefined,
      null,
      0.5,
      1e-30,
      1e9,
      3e38,
      1e300,
      true,
      '',
      '__proto__',
      'VEC4',
      5121,
      [],
      {},
    ),
    fc.jsonValue({ maxDepth: 1 }),
  );
  const edits = fc.array(fc.tuple(fc.constantFrom(...listPaths(richGltf().json)), wrong), {
    minLength: 1,
    maxLength: 2,
  });
  const property = fc.asyncProperty(edits, (edits) => {
    const gltf = richGltf();
    gltf.json = structuredClone(gltf.json);
    for (const [path, value] of edits) {
      const owner = path.slice(0, -1).reduce((object, key) => object?.[key], gltf.json);
      if (typeof owner === 'object' && owner !== null) owner[path.at(-1)] = structuredClone(value);
    }
    return expectRigOrReason(gltf.glb());
  });
  return fc.assert(property, { ...RUNS, numRuns: 2 * RUNS.numRuns });
}, 30_000);

test('any bytes may be wrong, or missing from the end', () => {
  const glb = richGltf().glb();
  const anywhere = fc.nat(glb.length - 1);
  const inData = fc.integer({ min: glb.length - richGltf().binary().length, max: glb.length - 1 });
  const edits = fc.array(fc.tuple(fc.oneof(fc.nat(27), anywhere, inData, inData), fc.nat(255)), {
    maxLength: 4,
  });
  const property = fc.asyncProperty(edits, fc.option(anywhere, { freq: 2, nil: undefined }), (edits, end) => {
    const bytes = Uint8Array.from(glb);
    for (const [at, byte] of edits) bytes[at] = byte;
    return expectRigOrReason(bytes.subarray(0, end));
  });
  return fc.assert(property, RUNS);
}, 30_000);

test('a huge count is refused before it is allocated', () => {
  const gltf = new TinyGltf();
  Object.assign(gltf.json.accessors[0], { bufferView: undefined, count: 3e8 });
  return expectRefusal(gltf.read(), 'too-large', /^tiny\.glb: accessors\[0\]/);
});

test('so are the same bytes used over and over', () => {
  const gltf = new TinyGltf();
  const large = gltf.json.accessors[gltf.accessor('VEC3', new Float32Array(90_000))];
  gltf.primitive.targets = Array.from({ length: 2000 }, () => ({
    POSITION: gltf.json.accessors.push(large) - 1,
  }));
  return expectRefusal(gltf.read(), 'too-large', /accessors\[\d+\]/);
});

test('so are millions of parts', () => {
  const gltf = new TinyGltf({ nodes: new Array(4000).fill({ mesh: 0 }) });
  gltf.json.meshes[0].primitives = new Array(2000).fill(gltf.primitive);
  return expectRefusal(gltf.read(), 'too-large', /nodes\[\d+\]/);
});
