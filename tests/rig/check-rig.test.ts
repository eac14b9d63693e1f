import { expect, test } from 'vitest';
import { checkRig } from '../../src/rig/check/check-rig.ts';
import { RigstageError } from '../../src/rig/error.ts';
import { createMaterial } from '../../src/rig/material.ts';
import { createJoint } from '../../src/rig/rig.ts';

const floats = (...numbers) => new Float32Array(numbers);

function validRig() {
  const mesh = {
    positions: new Float32Array(9),
    indices: new Uint32Array([0, 1, 2]),
    normals: new Float32Array(9),
    uvs: [new Float32Array(6)],
    colors: new Float32Array(12),
    influences: { joints: new Uint16Array(12), weights: new Float32Array(12).fill(0.25) },
    targets: [{ positions: new Float32Array(9) }],
  };
  const picture = { name: 'p', bytes: new Uint8Array(8) };
  const material = createMaterial({
    emissive: [2, 0, 0],
    texture: {
      picture,
      uvSet: 0,
      transform: [1, 0, 0, 1, 0, 0],
      wrap: ['repeat', 'clamp'],
      magnify: 'linear',
    },
  });
  const keys = () => ({ joint: 0, interpolation: 'linear', times: floats(0, 0), values: floats(0, 720) });
  const tracks = [
    { ...keys(), property: 'angle', axis: [0, 2, 0] },
    { ...keys(), property: 'angle', axis: [1, 0, 0] },
    { ...keys(), property: 'weights' },
    {
      joint: 1,
      property: 'rotation',
      interpolation: 'cubic',
      times: floats(1),
      values: new Float32Array(12).fill(1, 7, 8),
    },
  ];
  return {
    name: 'Doll',
    joints: [createJoint('hand', 1, { weights: [0] }), createJoint('arm', -1)],
    parts: [{ joint: 0, mesh, material, skin: { joints: [1], inverseBinds: new Float32Array(16) } }],
    clips: [{ name: 'wave', duration: 1, tracks }],
  };
}

/** Checks a valid rig with one value changed, and gives what is thrown. */
function faultOf(path, value) {
  const rig = validRig();
  const keys = path.match(/\w+/g);
  keys.slice(0, -1).reduce((object, key) => object[key], rig)[keys.at(-1)] = value;
  try {
    checkRig(rig);
  } catch (error) {
    return error;
  }
}

test('a valid rig passes, and so does an empty one', () => {
  checkRig(structuredClone(validRig()));
  checkRig({ name: '', joints: [], parts: [], clips: [] });
});

test.each([
  ['joints[0].parent', 2],
  ['joints[0].parent', -2],
  ['joints[0].parent', 0.5],
  ['joints[1].parent', 0, 'own ancestor'],
  ['joints[0].translation', [0, 0]],
  ['joints[0].scale[1]', 1e39],
  ['joints[0].rotation', [0, 0, 0, 0]],
  ['joints[0].weights', undefined],
  ['joints[0].weights', [0, 0]],
  ['parts[0].joint', 2],
  ['parts[0].mesh.positions', [0, 0, 0]],
  ['parts[0].mesh.positions', new Float32Array(10)],
  ['parts[0].mesh.positions[4]', Number.NaN],
  ['parts[0].mesh.indices', new Uint16Array(3)],
  ['parts[0].mesh.indices', new Uint32Array(4)],
  ['parts[0].mesh.indices[1]', 3],
  ['parts[0].mesh.normals', new Float32Array(6)],
  ['parts[0].mesh.uvs[0]', new Float32Array(9)],
  ['parts[0].mesh.colors[2]', 255],
  ['parts[0].mesh.influences', undefined],
  ['parts[0].mesh.influences.joints[5]', 1],
  ['parts[0].mesh.influences.weights', new Float32Array(12)],
  ['parts[0].mesh.targets[0].positions', new Float32Array(3)],
  ['parts[0].skin.joints[0]', 2],
  ['parts[0].skin.inverseBinds', new Float32Array(12)],
  ['parts[0].material.color[0]', 255],
  ['parts[0].material.opacity', -0.1],
  ['parts[0].material.shininess', 0.5],
  ['parts[0].material.alpha', 'BLEND'],
  ['parts[0].material.texture.uvSet', 1],
  ['parts[0].material.texture.wrap[1]', 'tile'],
  ['clips[0].duration', -1],
  ['clips[0].tracks[0].axis', [0, 0, 0]],
  ['clips[0].tracks[0].property', 'toString'],
  ['clips[0].tracks[0].times', floats()],
  ['clips[0].tracks[0].times[1]', -1],
  ['clips[0].tracks[0].interpolation', 'cubic', 'tracks[0].values.length must be 6'],
  ['clips[0].tracks[0].property', 'weights', 'weights of joint 0'],
  ['clips[0].tracks[2].joint', 1],
  ['clips[0].tracks[3].values', new Float32Array(12)],
])('%s may not be %o', (path, value, words = path) => {
  expect(faultOf(path, value)).toMatchObject({
    code: 'invalid-rig',
    message: expect.stringContaining(words),
  });
  expect(faultOf(path, value).message).toMatch(/^Doll: /);
});

test('no value of the wrong type slips through, or gives a TypeError', () => {
  const walk = (value, path) => {
    if (typeof value !== 'object' || ArrayBuffer.isView(value)) return [path];
    return [path, ...Object.entries(value).flatMap(([key, item]) => walk(item, `${path}.${key}`))];
  };
  for (const path of walk(validRig(), '').slice(1)) {
    for (const wrong of [null, Number.NaN, 1n, Symbol('odd'), () => {}]) {
      expect(faultOf(path, wrong), path).toBeInstanceOf(RigstageError);
    }
    expect(faultOf(path, undefined)?.code ?? 'invalid-rig', path).toBe('invalid-rig');
  }
  expect(() => checkRig(undefined)).toThrow(RigstageError);
});

test.each([
  ['joints', 16_384, createJoint('', -1)],
  ['clips', 4095, { name: '', duration: 0, tracks: [] }],
])('there may be no more %s than %i', (list, limit, item) => {
  checkRig({ name: '', joints: [], parts: [], clips: [], [list]: new Array(limit).fill(item) });
  expect(faultOf(list, new Array(limit + 1).fill(item)).code).toBe('too-large');
});

test('a shared mesh is checked once', () => {
  const positions = new Float32Array(9);
  const countReads = (parts) => {
    let reads = 0;
    const mesh = {
      get positions() {
        reads++;
        return positions;
      },
    };
    checkRig({ ...validRig(), parts: new Array(parts).fill({ joint: 1, mesh, material: createMaterial() }) });
    return reads;
  };
  expect(countReads(100)).toBe(countReads(1));
});
