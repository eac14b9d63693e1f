// Devices and contexts that a test makes and owns, with no stage and no worker.
import { expect, onTestFinished, vi } from 'vitest';
import { CrowdState } from '../../../src/engine/members/crowd-state.ts';

/** Any validation error fails the test. */
export async function ownDevice() {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.pushErrorScope('validation');
  onTestFinished(async () => {
    const error = await device.popErrorScope();
    device.destroy();
    expect(error?.message).toBeUndefined();
  });
  return device;
}

/** Any GL error that is left over fails the test. */
export function ownContext() {
  const gl = document.createElement('canvas').getContext('webgl2', { antialias: false, depth: false });
  onTestFinished(() => {
    const error = gl.getError();
    gl.getExtension('WEBGL_lose_context').loseContext();
    expect(error).toBe(gl.NO_ERROR);
  });
  return gl;
}

/** Gives a function that counts the buffers and textures that `gpu` has made from now on, and those still alive. */
export function watchObjects(gpu) {
  const kinds = gpu instanceof GPUDevice ? ['Buffer', 'Texture'] : ['Buffer', 'Texture', 'Renderbuffer'];
  const spies = kinds.map((kind) => vi.spyOn(gpu, `create${kind}`));
  const destroys =
    gpu instanceof GPUDevice
      ? [GPUBuffer, GPUTexture].map(({ prototype }) => vi.spyOn(prototype, 'destroy'))
      : kinds.map((kind) => vi.spyOn(gpu, `delete${kind}`));
  return () => {
    const made = spies.flatMap(({ mock }) => mock.results.map(({ value }) => value));
    const gone = new Set(destroys.flatMap(({ mock }) => [...mock.contexts, ...mock.calls.flat()]));
    return { made: made.length, alive: made.filter((object) => !gone.has(object)).length };
  };
}

/** Has WebGL2 refuse, as ANGLE does on Apple's A10, a framebuffer with more than two 128-bit attachments. */
export function limitColorBits(gl) {
  const attached = new Map();
  const bound = () => gl.getParameter(gl.FRAMEBUFFER_BINDING);
  const isTooWide = () => attached.get(bound()) > 2;
  const around = (name, replacement) => {
    const original = gl[name].bind(gl);
    gl[name] = (...args) => replacement(() => original(...args));
  };
  around('framebufferTextureLayer', (proceed) => {
    attached.set(bound(), (attached.get(bound()) ?? 0) + 1);
    proceed();
  });
  around('checkFramebufferStatus', (proceed) => (isTooWide() ? gl.FRAMEBUFFER_UNSUPPORTED : proceed()));
  around('drawArraysInstanced', (proceed) => isTooWide() || proceed());
}

export function poseAsSafari() {
  const agent = 'Mozilla/5.0 (iPhone) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/26.0 Safari/604.1';
  vi.spyOn(navigator, 'userAgent', 'get').mockReturnValue(agent);
}

/** Adds a crowd that has played its model's first clip since time 0. `setup` has a flat list for each field. */
export function addCrowd(scene, model, count, setup = {}) {
  const arrays = Object.entries(setup).map(([field, values]) => [field, Float32Array.from(values)]);
  const clip = model.durations.length > 0 ? 0 : -1;
  const crowd = new CrowdState(model, { count, clip, loop: true, ...Object.fromEntries(arrays) }, 0);
  scene.addCrowd(scene.crowds.size, crowd);
  return crowd;
}
