import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { expectRefusal, expectRigOrReason, readFiles, richGltf, TinyGltf } from './tiny-gltf.ts';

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

test('a stray character in the JSON is told by its line', () => {
  const lines = JSON.stringify(JSON.parse(richGltf().text()), null, 2).split('\n');
  const property = fc.asyncProperty(
    fc.integer({ min: 1, max: lines.length - 1 }),
    fc.constantFrom('NaN', "'a'", '// note', '"open', '}}}}}}}}}}}}}}}}', ',,', '::', '\u201c'),
    fc.constantFrom('\n', '\r\n', '\r'),
    (line, stray, lineEnd) =>
      expectRefusal(
        readFiles({ 'a.gltf': lines.toSpliced(line, 0, stray).join(lineEnd) }),
        'invalid-file',
        new RegExp(`^a\\.gltf: line ${line + 1}, column \\d+: its JSON cannot be parsed`),
      ),
  );
  return fc.assert(property, { ...RUNS, numRuns: 300 });
});

test.each([
  ['{"asset":{},\n"a":[1,\n]}', /line 3, column 1.*from "\]\}" on/],
  ['{"asset":{},\n"a":1\n "b":2}', /line 3, column 2/],
  ['{"asset":{},\n"a":"C:\\Users"}', /line 2, column 5/],
  ['{"asset":{},\n"a":[{}, [], "\\u00e9\\"", -1.5e+3', /line 2, column 33.*ends early/],
])('the broken JSON %j is refused at %s', (text, words) =>
  expectRefusal(readFiles({ 'a.gltf': text }), 'invalid-file', words),
);

test.each([
  [3e8, /^tiny\.glb: it has 300,000,000 vertices/],
  [2e7, /^tiny\.glb: accessors\[0\]/],
])('a count of %i is refused before it is allocated', (count, words) => {
  const gltf = new TinyGltf();
  Object.assign(gltf.json.accessors[0], { bufferView: undefined, count });
  return expectRefusal(gltf.read(), 'too-large', words);
});

test('so are too many keys', () => {
  const gltf = richGltf();
  gltf.json.accessors[gltf.json.animations[0].samplers[0].input].count = 1e9;
  return expectRefusal(gltf.read(), 'too-large', /1,000,000,001 keys/);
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
