// The shaders' structs read back what TypeScript writes, and the two agree on the constants that they share.
import { expect, test } from 'vitest';
import structs from '../../shaders/render/lighting.wgsl?layout';
import { Feature } from '../../src/engine/pack/features.ts';
import { RUN_LOCATION, VERTEX, VERTEX_BYTES } from '../../src/engine/pack/mesh/vertex-layout.ts';
import { packMaterial } from '../../src/engine/pack/pack-material.ts';
import { createMaterial } from '../../src/index.ts';
import { packLighting } from '../../src/render/lights.ts';
import { MAX_LIGHTS } from '../../src/view/lighting.ts';
import { byName, constantsOf, fieldsOf, reflect } from './wgsl.ts';

const draw = await reflect('render/draw');
const struct = (name) => draw.getStructInfo(name);
const read = (name, words) => fieldsOf(struct(name), words);

test("a struct's layout follows WGSL's rules of alignment", () => {
  // A vec3f starts on a multiple of four words, and leaves its fourth to a scalar. The size is a multiple of four too.
  expect(structs.Light).toEqual({ words: 8, offsets: { place: 0, color: 4, inverseRange: 7 } });
  expect(structs.Lighting).toEqual({ words: 68, offsets: { ambient: 0, lightCount: 3, lights: 4 } });
});

test('Lighting and Light', () => {
  const light = { type: 'point', position: [1, 2, 3], color: [1, 0, 1], intensity: 5, range: 4 };
  const floats = packLighting({ ambient: [1, 0, 1], lights: [light, light] }, [0, 0, 1]);
  expect(floats.byteLength).toBe(struct('Lighting').size);
  expect(byName(struct('Lighting'), ({ type }) => type.count).lights).toBe(MAX_LIGHTS);
  expect(read('Lighting', new Uint32Array(floats.buffer)).lightCount).toEqual([2]);
  const { ambient, lights } = read('Lighting', floats);
  const second = lights.slice(struct('Light').size / 4);
  expect(ambient).toEqual([1, 0, 1]);
  expect(read('Light', second)).toEqual({ place: [1, 2, 2, 1], color: [5, 0, 5], inverseRange: [0.25] });
});

test('Material', () => {
  const material = createMaterial({
    specular: [1, 0, 0],
    shininess: 7,
    emissive: [0, 1, 0],
    cutoff: 0.25,
    transmission: 0.5,
    metallic: 0.75,
    roughness: 0.125,
    normalScale: -2,
  });
  const words = packMaterial({ material, mesh: {} }, new Map()).material;
  expect(read('Material', words)).toEqual({
    specular: [1, 0, 0],
    shininess: [7],
    emissive: [0, 1, 0],
    cutoff: [0.25],
    transmission: [0.5],
    secondUvs: [0],
    metallic: [0.75],
    roughness: [0.125],
    normalScale: [-2],
    occlusionStrength: [1],
  });
  expect(4 * words.length).toBe(struct('Material').size);
});

test('feature bits', () => {
  expect(constantsOf('engine/features')).toEqual(Feature);
});

test('Vertex', () => {
  const fields = [];
  let end = 0;
  for (const [name, { offset, format }] of Object.entries(VERTEX)) {
    const [, kind, bits, count] = format.match(/^(\D+)(\d+)(?:x(\d))?$/);
    const scalar = kind === 'uint' ? 'u' : 'f';
    fields.push([fields.length, name, count ? `vec${count}${scalar}` : `${scalar}32`]);
    expect(offset, name).toBe(end);
    end += (bits / 8) * (count ?? 1);
  }
  expect(end).toBe(VERTEX_BYTES);
  const inputs = draw.entry.vertex[0].inputs.filter(({ locationType }) => locationType === 'location');
  expect(inputs.map(({ location, name, type }) => [location, name, type.name])).toEqual([
    ...fields,
    [RUN_LOCATION, 'run', expect.stringMatching(/^vec\du$/)],
  ]);
});
