import { expect, test } from 'vitest';
import { coverage, reds, shareDiffering } from './pixels.ts';
import { expectRefused } from './refusal.ts';
import { figure, floats } from './rigs.ts';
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
  ['loose files', () => [new File([corners], 'corners.bin'), triangle('corners.bin')]],
])('loads %s', async (_, source) => {
  const model = await view.stage.load(source());
  view.models.push(model);
  view.faceOn();
  await view.stage.addCrowd(model);
  expect(model.joints).toEqual([{ name: 'corner', parent: -1 }]);
  expect(coverage(reds(await view.stage.snapshot())) / 64 ** 2).toBeCloseTo(0.5, 2);
});

test.each([
  ['a file that is no model', () => new File(['hello'], 'notes.glb'), 'invalid-file', /notes\.glb/],
  ['a model without its buffer', () => triangle('corners.bin'), 'missing-file', /corners\.bin/],
  ['a relative URL that leads nowhere', () => 'absent.glb', 'missing-file', /absent\.glb/],
])('%s is refused, and leaves the scene as it was', async (_, source, code, words) => {
  await view.add(figure());
  const [before, camera] = [await view.stage.snapshot(), view.stage.camera];
  await expectRefused(() => view.stage.load(source()), code, words);
  expect([shareDiffering(before, await view.stage.snapshot(), 0), view.stage.camera]).toEqual([0, camera]);
  await view.model(figure());
});
