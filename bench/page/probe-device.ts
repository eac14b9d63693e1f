import { median } from '../statistics.ts';
import { finishWebGl } from './peer.ts';

export interface Api {
  readonly adapter: string;
  /** Milliseconds to clear one pixel and learn that it is done: what the wait itself adds to a frame. */
  readonly wait: number;
}

export type Device = Partial<Record<'webgpu' | 'webgl2', Api>>;

async function typicalTime(action: () => unknown): Promise<number> {
  const times: number[] = [];
  while (times.length < 21) {
    const start = performance.now();
    await action();
    times.push(performance.now() - start);
  }
  return median(times);
}

async function probeWebGpu(): Promise<Api | undefined> {
  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) return undefined;
  const device = await adapter.requestDevice();
  const pixel = device.createTexture({
    size: [1, 1],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT,
  });
  const wait = await typicalTime(() => {
    const encoder = device.createCommandEncoder();
    encoder
      .beginRenderPass({
        colorAttachments: [{ view: pixel.createView(), loadOp: 'clear', storeOp: 'store' }],
      })
      .end();
    device.queue.submit([encoder.finish()]);
    return device.queue.onSubmittedWorkDone();
  });
  const { vendor, architecture, description } = adapter.info;
  return { adapter: [vendor, architecture, description].filter(Boolean).join(' '), wait };
}

async function probeWebGl(): Promise<Api | undefined> {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
  if (!gl) return undefined;
  const wait = await typicalTime(() => {
    gl.clear(gl.COLOR_BUFFER_BIT);
    finishWebGl(gl);
  });
  const name = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  return { adapter: gl.getParameter(name), wait };
}

export async function probeDevice(): Promise<Device> {
  return { webgpu: await probeWebGpu(), webgl2: await probeWebGl() };
}
