import { expect, onTestFinished, test, vi } from 'vitest';
import { readModel } from '../../../src/formats/read-model.ts';
import { expectNumbers, expectRefusal, expectWarnings, TinyGltf } from './tiny-gltf.ts';

function sliding(times, outputs, sampler) {
  const gltf = new TinyGltf();
  return gltf.animate('translation', times, gltf.accessor('VEC3', new Float32Array(3 * outputs)), sampler);
}

test('clips keep their order and names, and end at their last key', async () => {
  const gltf = sliding([1, 2.5], 2);
  gltf.animate('scale', [4], gltf.accessor('VEC3', [1, 2, 3])).json.animations[1].name = 'Grow';
  gltf.json.animations.push({});
  Object.assign(gltf.json, { meshes: undefined, nodes: [{}] });
  const { rig, warnings } = await gltf.read();
  expect(rig.clips.map(({ name, duration }) => [name, duration])).toEqual([
    ['', 2.5],
    ['Grow', 4],
    ['', 0],
  ]);
  expect([rig.parts, warnings]).toEqual([[], []]);
});

test('a long read reports its progress in steps', async () => {
  const gltf = new TinyGltf();
  for (let clip = 0; clip < 200; clip++) gltf.animate('scale', [0], gltf.accessor('VEC3', [1, 2, 3]));
  const told = [];
  await readModel({ files: [new File([gltf.glb()], 'a.glb')] }, { onProgress: (share) => told.push(share) });
  const steps = told.slice(1).map((share, i) => share - told[i]);
  expect(steps.every((step) => step >= 0 && step < 0.1)).toBe(true);
  expect(told.length).toBeLessThan(60);
});

test('channels with one input share their times', async () => {
  const gltf = sliding([0, 1], 2);
  gltf.json.animations[0].channels.push({ sampler: 0, target: { node: 0, path: 'scale' } });
  const [a, b] = (await gltf.read()).rig.clips[0].tracks;
  expect(a.times).toBe(b.times);
});

test.each([
  [undefined, 2, 'linear', 0],
  ['STEP', 2, 'step', 0],
  ['CUBICSPLINE', 6, 'cubic', 0],
  [0, 2, 'linear', 1],
  [1, 2, 'step', 1],
  [3, 6, 'cubic', 1],
  [9729, 2, 'linear', 1],
])(
  'interpolation %j with %i outputs for two keys is %s',
  async (interpolation, outputs, expected, warned) => {
    const { rig, warnings } = await sliding([0, 1], outputs, { interpolation }).read();
    expect([rig.clips[0].tracks[0].interpolation, warnings.length]).toEqual([expected, warned]);
  },
);

test.each([
  [new Int8Array([0, -128, 0, 127]), [0, -1, 0, 1]],
  [new Uint8Array([0, 51, 0, 255]), [0, 0.2, 0, 1]],
  [new Int16Array([0, -32767, 0, 32767]), [0, -1, 0, 1]],
  [new Uint16Array([0, 13107, 0, 65535]), [0, 0.2, 0, 1]],
  [new Float32Array(4), [0, 0, 0, 1]],
])('the rotation %o is %j', async (stored, expected) => {
  const gltf = new TinyGltf();
  gltf.animate('rotation', [0], gltf.accessor('VEC4', stored, { normalized: true }));
  expectNumbers((await gltf.read()).rig.clips[0].tracks[0].values, expected);
});

test('a weights track has a value for each target', async () => {
  const gltf = new TinyGltf();
  gltf.primitive.targets = [{ POSITION: 0 }, { POSITION: 0 }];
  gltf.animate(
    'weights',
    [0, 1],
    gltf.accessor('SCALAR', new Uint8Array([0, 255, 51, 0]), { normalized: true }),
  );
  expectNumbers((await gltf.read()).rig.clips[0].tracks[0].values, [0, 1, 0.2, 0]);
});

test.each([
  [{ path: 'scale' }, /no node/],
  [{ node: 0, path: 'constructor' }, /"constructor", is unknown/],
  [{ node: 0, path: 'weights' }, /no morph targets/],
  [{ node: 0, path: 'translation' }, /the same thing/],
])('a second channel aimed at %j adds no track', async (target, words) => {
  const gltf = sliding([0, 1], 2);
  gltf.json.animations[0].channels.push({ sampler: 0, target });
  const { rig, warnings } = await gltf.read();
  expect(rig.clips[0].tracks).toHaveLength(1);
  expectWarnings(warnings, words);
});

test.each([
  [[0, 1], 3, /samplers\[0\] has 3 outputs, but its 2 keys need 2/],
  [[1, 0], 2, /^tiny\.glb: clips\[0\]\.tracks\[0\]\.times\[1\]/],
  [[0, Infinity], 2, /input holds Infinity/],
])('times %j with %i outputs are refused', (times, outputs, words) =>
  expectRefusal(sliding(times, outputs).read(), 'invalid-file', words),
);

test('a slow reading lets other tasks run between its clips', async () => {
  const gltf = sliding([0, 1], 2);
  gltf.json.animations = Array(10).fill(gltf.json.animations[0]);
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 10));
  onTestFinished(() => clock.mockRestore());
  const controller = new AbortController();
  // Reading the first clip's keys takes the progress past 0.9.
  const onProgress = (fraction) => fraction > 0.9 && setImmediate(() => controller.abort('enough'));
  const files = [new File([gltf.glb()], 'a.glb')];
  await expect(readModel({ files }, { onProgress, signal: controller.signal })).rejects.toBe('enough');
});
