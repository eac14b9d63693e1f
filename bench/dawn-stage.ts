// The WebGPU back end under Dawn, with no page, no worker and no canvas.
import { create, globals } from 'webgpu';
import { buildDetail } from '../src/engine/detail/build-detail.ts';
import { CrowdState } from '../src/engine/members/crowd-state.ts';
import { packModel } from '../src/engine/pack/pack-model.ts';
import { Resources, readBuffer } from '../src/engine/webgpu/resources.ts';
import { RenderScene } from '../src/render/render-scene.ts';
import { Renderer } from '../src/render/renderer.ts';
import { requestDevice } from '../src/render/webgpu/request-device.ts';
import { WebGpuBackend } from '../src/render/webgpu/webgpu-backend.ts';
import { toSrgb } from '../src/view/color.ts';
import { HEIGHT, LIGHTS, WIDTH } from './layout.ts';
import type { CrowdData } from './page/figure/crowds.ts';
import type { Picture } from './picture/picture.ts';

export interface DawnStage {
  readonly scene: RenderScene;
  readonly renderer: Renderer;
  /** What the GPU has refused so far, or why it was lost. */
  readonly errors: readonly string[];
  /** Of the last frame. */
  readPicture(): Promise<Picture>;
}

Object.assign(globalThis, globals);

function createScene(): RenderScene {
  const { ambient, directional, direction } = LIGHTS;
  const scene = new RenderScene();
  scene.size = [WIDTH, HEIGHT];
  scene.viewpoint.setAspect(WIDTH / HEIGHT);
  scene.background = [0, 0, 0, 0];
  scene.chosenLighting = {
    ambient: toSrgb([ambient, ambient, ambient]),
    lights: [{ type: 'directional', direction, intensity: directional }],
  };
  return scene;
}

async function addCrowd(scene: RenderScene, renderer: Renderer, crowd: CrowdData): Promise<void> {
  const { figure, clip, scale, positions, timeOffsets } = crowd;
  const { rig } = figure;
  const model = packModel(rig);
  await renderer.addModel(model);
  const detail = await buildDetail(rig, model, true);
  if (detail) await renderer.setDetail(model, detail);
  const count = timeOffsets.length;
  const scales = new Float32Array(3 * count).fill(scale);
  const setup = { count, positions, timeOffsets, scales, clip: rig.clips.indexOf(clip), loop: true };
  scene.crowds.set(scene.crowds.size, new CrowdState(model, setup, 0));
  scene.crowdsChanged();
}

/** Dawn shuts down when this is collected, even under a device that is in use. */
let gpu: GPU | undefined;

/** A device of its own for the crowds, so that no crowd inherits another's tuning. */
export async function openStage(crowds: readonly CrowdData[]): Promise<DawnStage> {
  gpu ??= create([]);
  const device = await requestDevice(gpu);
  if (!device) throw new Error('Dawn finds no GPU. See --help for how to run without one.');
  const resources = new Resources(device, 'surface');
  const format = 'rgba8unorm';
  const size = [WIDTH, HEIGHT];
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = resources.texture('colour', { format, size, usage });
  const buffer = resources.buffer('pixels', GPUBufferUsage.COPY_SRC, 4 * WIDTH * HEIGHT);
  const errors: string[] = [];
  const note = (message: string): void => void errors.push(message);
  const backend = await WebGpuBackend.create(
    device,
    { format, nextTexture: () => texture },
    { antialias: true, rasterizer: 'auto', onError: note, onLost: note },
  );
  const scene = createScene();
  const renderer = new Renderer(backend, scene);
  for (const crowd of crowds) await addCrowd(scene, renderer, crowd);
  await renderer.reserve();
  const readPicture = async (): Promise<Picture> => {
    const encoder = device.createCommandEncoder({ label: 'read the picture' });
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * WIDTH }, size);
    device.queue.submit([encoder.finish()]);
    return { width: WIDTH, height: HEIGHT, data: new Uint8Array(await readBuffer(device, buffer)) };
  };
  return { scene, renderer, errors, readPicture };
}
