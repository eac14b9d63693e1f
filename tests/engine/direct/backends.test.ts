// What the back ends ask of the GPU, which no picture shows.
import { describe, expect, test, vi } from 'vitest';
import { packModel } from '../../../src/engine/pack/pack-model.ts';
import { RenderScene } from '../../../src/render/render-scene.ts';
import { Renderer } from '../../../src/render/renderer.ts';
import { WebGl2Backend } from '../../../src/render/webgl2/webgl2-backend.ts';
import { WebGpuBackend } from '../../../src/render/webgpu/webgpu-backend.ts';
import { expectRefused } from '../refusal.ts';
import { figure, square } from '../rigs.ts';
import { addCrowd, ownContext, ownDevice, poseAsSafari, watchObjects } from './gpus.ts';

const unlit = (material) => packModel(figure({ mesh: square(1), material: { unlit: true, ...material } }));

/** A renderer with a red square to the left of a green one, once drawn. */
async function start(api) {
  const options = { antialias: true, rasterizer: 'hardware', onError: vi.fn(), onLost: vi.fn() };
  const gpu = api === 'webgpu' ? await ownDevice() : ownContext();
  const canvas = gpu.canvas ?? document.createElement('canvas');
  const backend =
    api === 'webgpu' ? await WebGpuBackend.onCanvas(gpu, canvas, options) : new WebGl2Backend(gpu, options);
  const scene = new RenderScene();
  const renderer = new Renderer(backend, scene);
  scene.resize([2, 1]);
  scene.viewpoint.set({ projection: 'orthographic', height: 1, eye: [0, 0, 5], target: [0, 0, 0] });
  for (const [x, color] of [
    [-0.5, [1, 0, 0]],
    [0.5, [0, 1, 0]],
  ]) {
    const model = unlit({ color });
    await renderer.addModel(model);
    addCrowd(scene, model, 1, { positions: [x, 0, 0] });
  }
  await renderer.reserve();
  const drawPixels = () => {
    renderer.draw(0);
    const copy = new OffscreenCanvas(2, 1).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    return [...copy.getImageData(0, 0, 2, 1).data];
  };
  expect(drawPixels()).toEqual(RED_AND_GREEN);
  return { gpu, scene, renderer, options, drawPixels };
}
const RED_AND_GREEN = [255, 0, 0, 255, 0, 255, 0, 255];

describe.each(['webgpu', 'webgl2'])('on %s', (api) => {
  test('frames allocate nothing, since the calls before them have, and give back what the scene no longer needs', async () => {
    const { gpu, scene, renderer, options } = await start(api);
    const countObjects = watchObjects(gpu);
    const expectNoAllocation = (draw) => {
      const { made } = countObjects();
      draw();
      expect(countObjects().made).toBe(made);
    };
    const { model } = scene.crowds.get(0);
    const change = { size: [40, 30], scenery: { shadows: true } };
    await renderer.reserve({ ...change, crowds: [...scene.crowds.values(), { model, count: 20_000 }] });
    expect(countObjects().made).toBeGreaterThan(5);
    // The scene is as it was until the caller changes it.
    expectNoAllocation(() => renderer.draw(0));
    Object.assign(scene, change);
    const crowd = addCrowd(scene, model, 20_000, { positions: Array(60_000).fill(1000) });
    expectNoAllocation(() => renderer.draw(0));

    // As a snapshot of another size does.
    await renderer.reserve({ size: [8, 8] });
    expectNoAllocation(() => {
      for (scene.size of [[8, 8], change.size]) renderer.draw(0);
    });

    const { memberArray } = renderer.backend.engine;
    crowd.setCount(1);
    scene.crowdsChanged();
    renderer.draw(0);
    expect(memberArray.size).toBeLessThan(1000);
    await renderer.backend.finished();
    renderer.backend.reportErrors();
    expect([options.onError.mock.calls, options.onLost.mock.calls]).toEqual([[], []]);
  });
});

test('in Safari no two indirect draws share a buffer, no bundle is recorded, and depth and samples are discarded', async () => {
  poseAsSafari();
  const draw = vi.spyOn(GPURenderPassEncoder.prototype, 'drawIndexedIndirect');
  const bundle = vi.spyOn(GPUDevice.prototype, 'createRenderBundleEncoder');
  const begin = vi.spyOn(GPUCommandEncoder.prototype, 'beginRenderPass');
  const { gpu, options } = await start('webgpu');
  expect(new Set(draw.mock.calls.map(([buffer]) => buffer)).size).toBe(2);
  expect(draw).toHaveBeenCalledTimes(2);
  expect(bundle).not.toHaveBeenCalled();
  expect(begin.mock.calls.flat()).toMatchObject([
    { colorAttachments: [{ storeOp: 'discard' }], depthStencilAttachment: { depthStoreOp: 'discard' } },
  ]);

  // Safari has the event, but not the property.
  gpu.onuncapturederror = null;
  gpu.dispatchEvent(new GPUUncapturedErrorEvent('uncapturederror', { error: new GPUValidationError('no') }));
  expect(options.onError.mock.calls).toEqual([['no']]);
});

test('WebGL2 discards depth and samples, and calls each error by its name', async () => {
  const { gpu: gl, renderer, options, drawPixels } = await start('webgl2');
  const invalidate = vi.spyOn(gl, 'invalidateFramebuffer');
  expect(drawPixels()).toEqual(RED_AND_GREEN);
  expect(invalidate.mock.calls.flatMap(([, attachments]) => attachments)).toEqual([
    gl.DEPTH_ATTACHMENT,
    gl.COLOR_ATTACHMENT0,
  ]);

  gl.lineWidth(-1);
  renderer.backend.reportErrors();
  expect(options.onError.mock.calls).toEqual([['INVALID_VALUE']]);

  // An upload is neither blamed for an earlier error, nor said to lack memory when it fails for another reason.
  gl.enable(0);
  await renderer.addModel(unlit());
  expect(options.onError.mock.calls.at(-1)).toEqual(['INVALID_ENUM']);
  const countObjects = watchObjects(gl);
  vi.spyOn(gl, 'bufferData').mockImplementationOnce(() => gl.lineWidth(-1));
  await expectRefused(() => renderer.addModel(unlit()), 'gpu', /refused an upload: INVALID_VALUE/);
  expect(countObjects()).toEqual({ made: 3, alive: 0 });
  expect(options.onLost).not.toHaveBeenCalled();
  expect(drawPixels()).toEqual(RED_AND_GREEN);
});
