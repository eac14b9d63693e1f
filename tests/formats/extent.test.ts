import { expect, test } from 'vitest';
import { RigstageError } from '../../src/rig/error.ts';
import { CORNERS, IDENTITY, readFiles, richGltf, TinyGltf } from './gltf/tiny-gltf.ts';

const chain = (length, scale) =>
  Array.from({ length }, (_, i) => ({
    scale: [scale, 1, 1],
    ...(i + 1 < length ? { children: [i + 1] } : { mesh: 0 }),
  }));
const withNodes = (...nodes) => new TinyGltf({ nodes });
const keyed = (path, times, values, more) => {
  const gltf = new TinyGltf();
  return gltf.animate(path, times, gltf.accessor('VEC3', values), more);
};
const changed = (change) => {
  const gltf = richGltf();
  change(gltf);
  return gltf;
};

test.each([
  [
    'a vertex',
    new TinyGltf().attribute('POSITION', 'VEC3', CORNERS.with(4, -3e38)),
    /vertex at a coordinate of 3e38/,
  ],
  ['a translation', withNodes({ name: 'Far', translation: [0, 3e38, 0] }), /"Far"\) is moved to .* 3e38/],
  ['scales that multiply', withNodes(...chain(30, 100)), /joints\[7\] .* scaled.* 1e16/],
  [
    'a scale on a large mesh',
    withNodes(...chain(1, 1e10)).attribute('POSITION', 'VEC3', CORNERS.with(0, 1e10)),
    /its joint .* 1e20/,
  ],
  ['a key', keyed('translation', [0], [3e38, 0, 0]), /clips\[0\].* translation .* 3e38/],
  [
    'a slope',
    keyed('scale', [0, 1e6], [0, 0, 0, 1, 1, 1, 1e12, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0], {
      interpolation: 'CUBICSPLINE',
    }),
    /scale/,
  ],
  ['a time', keyed('scale', [3e38], [1, 1, 1]), /seconds .* 3e38/],
  ['an early time', keyed('scale', [-3e38], [1, 1, 1]), /seconds .* 3e38/],
  [
    'a morph weight',
    changed(({ json }) => Object.assign(json.nodes[0], { weights: [1e30] })),
    /morph weight of 1e30/,
  ],
  [
    'an inverse bind',
    changed((gltf) =>
      Object.assign(gltf.json.skins[0], {
        inverseBindMatrices: gltf.accessor('MAT4', [...IDENTITY, ...IDENTITY.with(13, 3e38)]),
      }),
    ),
    /its skin .* 3e38/,
  ],
  ['an OBJ vertex', { 'a.obj': 'v 0 0 0\nv 3e38 0 0\nv 0 1 0\nf 1 2 3\n' }, /coordinate of [123]e38/],
])('%s that would overflow is refused by name', async (_, file, words) => {
  const reading = file instanceof TinyGltf ? file.read() : readFiles(file);
  await expect(reading).rejects.toThrow(RigstageError);
  await expect(reading).rejects.toThrow(words);
  await expect(reading).rejects.toMatchObject({
    code: 'too-large',
    message: expect.not.stringContaining('damaged'),
  });
});

test('the Earth in millimetres, and a long chain that grows a little, are read', async () => {
  const earth = withNodes({ mesh: 0, scale: [1000, 1000, 1000] }).attribute(
    'POSITION',
    'VEC3',
    CORNERS.with(0, 6.4e6),
  );
  for (const gltf of [earth, withNodes(...chain(300, 1.05))])
    expect((await gltf.read()).rig.parts).toHaveLength(1);
});
