import { expect, test } from 'vitest';
import { loadPicture } from '../../src/index.ts';
import { coverage, reds, shareDiffering } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { figure, floats, gauge } from './rigs.ts';
import { useStage } from './stages.ts';

const view = useStage({ backend: 'webgl2' });
const corners = floats([-1, -1, 0], [1, -1, 0], [-1, 1, 0]);
const embedded = `data:application/octet-stream;base64,${btoa(String.fromCharCode(...new Uint8Array(corners.buffer)))}`;

function triangle(uri) {
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'corner', mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ emissiveFactor: [1, 1, 1] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] },
    ],
    bufferViews: [{ buffer: 0, byteLength: 36 }],
    buffers: [{ uri, byteLength: 36 }],
  };
  return new File([JSON.stringify(json)], 'triangle.gltf');
}

test.each([
  ['a URL', () => URL.createObjectURL(triangle(embedded))],
  ['a URL object', () => new URL(URL.createObjectURL(triangle(embedded)))],
  ['a File', () => triangle(embedded)],
  ['a Blob', () => new Blob([triangle(embedded)])],
  ['an ArrayBuffer', () => triangle(embedded).arrayBuffer()],
  [
    'a view of part of a buffer',
    async () => {
      const buffer = await new Blob(['junk', triangle(embedded), 'junk']).arrayBuffer();
      return new DataView(buffer, 4, buffer.byteLength - 8);
    },
  ],
  ['loose files', () => [new File([corners], 'corners.bin'), triangle('corners.bin')]],
])('loads %s', async (_, source) => {
  const model = await view.stage.load(await source());
  view.models.push(model);
  view.faceOn();
  await view.stage.addCrowd(model);
  expect(model.joints).toEqual([{ name: 'corner', parent: -1 }]);
  expect(coverage(reds(await view.stage.snapshot())) / 64 ** 2).toBeCloseTo(0.5, 2);
});

test.each([
  ['a file that is no model', () => new File(['hello'], 'notes.glb'), 'invalid-file', /notes\.glb/],
  ['a buffer with no bytes', () => new ArrayBuffer(0), 'invalid-file', /The model/],
  ['a model without its buffer', () => triangle('corners.bin'), 'missing-file', /corners\.bin/],
  ['a relative URL that leads nowhere', () => 'absent.glb', 'missing-file', /absent\.glb/],
])('%s is refused, and leaves the scene as it was', async (_, source, code, words) => {
  await view.add(figure());
  const [before, camera] = [await view.stage.snapshot(), view.stage.camera];
  await expectRefused(() => view.stage.load(source()), code, words);
  expect([shareDiffering(before, await view.stage.snapshot(), 0), view.stage.camera]).toEqual([0, camera]);
  await view.model(figure());
});

test('clips load from bytes, which the caller may reuse at once', async () => {
  const model = await view.model(figure());
  const [{ name }] = model.joints;
  const bytes = new TextEncoder().encode(
    `HIERARCHY\nROOT ${name}\n{\nOFFSET 0 0 0\nCHANNELS 1 Zrotation\n}\nMOTION\nFrames: 3\nFrame Time: 0.25\n0\n10\n20\n`,
  );
  const loaded = model.loadClips(bytes);
  bytes.fill(0);
  await loaded;
  expect(model.clips.at(-1).duration).toBe(0.5);
});

test('progress rises to 1', async () => {
  const fractions = [];
  view.models.push(
    await view.stage.load(triangle(embedded), { onProgress: (fraction) => fractions.push(fraction) }),
  );
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect([fractions.length > 1, fractions.at(-1)]).toEqual([true, 1]);
});

test('a signal stops its own load in the middle of a parse, and no other', async () => {
  const lines = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\n'.repeat(500_000);
  const controller = new AbortController();
  const fractions = [];
  const onProgress = (fraction) => controller.abort(fractions.push(fraction));
  const others = [
    view.model(figure()),
    view.stage.load(triangle(embedded), { signal: new AbortController().signal }),
  ];
  const load = () =>
    view.stage.load(new File([lines], 'long.obj'), { signal: controller.signal, onProgress });
  await expectRefused(load, 'aborted', /signal/);
  await expectRefused(load, 'aborted', /signal/);
  view.models.push(...(await Promise.all(others)), await view.stage.load(triangle(embedded)));
  expect([fractions.length, fractions[0] < 0.9]).toEqual([1, true]);
});

test('pose text becomes a clip of a model that is on the stage', async () => {
  const crowd = await view.add(gauge());
  const poses = { map: [[{ joint: 0, axis: [0, 0, 1], sign: -1 }]], secondsPerRow: 2 };
  await crowd.model.loadClips(new File(['0\n90\n'], 'turn.txt'), { poses });
  expect(crowd.model.clips.map(({ duration }) => duration)).toEqual([4, 1, 1, 1, 1, 2]);
  crowd.play(5, { loop: false });
  expect((await view.poseAt(crowd, 2))[1]).toBeCloseTo(-1);
});

test('clips that are loaded together come in the order asked for, each with a name of its own', async () => {
  const model = await view.model(figure());
  const poses = { map: [[{ joint: 0, axis: [0, 0, 1], sign: 1 }]], secondsPerRow: 1 };
  const load = (rows, signal) =>
    model.loadClips(new File(['0\n'.repeat(rows)], 'turn.txt'), { poses, signal });
  const controller = new AbortController();
  const loads = [load(4), load(3, controller.signal), load(2)];
  controller.abort();
  await expectRefused(() => loads[1], 'aborted', /signal/);
  await Promise.all([loads[0], loads[2]]);
  expect(model.clips.map(({ duration }) => duration)).toEqual([3, 1]);
  expect(new Set(model.clips.map(({ name }) => name)).size).toBe(2);
});

test.each([
  ['no picture', () => new File(['hello'], 'notes.png'), 'invalid-file', /notes\.png/],
  ['absent', () => 'absent.png', 'missing-file', /absent\.png/],
  ['a page', () => 'data:text/html,<!doctype html>', 'missing-file', /HTML page/],
  ['a number', () => 5, 'invalid-argument', /source/],
])('a picture that is %s is refused', (_, source, code, words) =>
  expectRefused(() => loadPicture(source()), code, words),
);
