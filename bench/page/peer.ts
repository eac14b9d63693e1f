import type { Camera } from '../../src/view/camera.ts';
import { HEIGHT, type View, WIDTH } from '../layout.ts';
import type { Contestant, Work } from './contestant.ts';

/** A library that draws on the page's thread. */
export interface Peer {
  readonly canvas: HTMLCanvasElement;
  /** For one that draws with WebGPU. */
  readonly device?: GPUDevice;
  /** `tolerance` is the pixels of error that a detail level may show. 0 is full detail. */
  setCamera(camera: Camera, tolerance: number): void;
  render(time: number): void;
  work(): Work;
}

export function addCanvas(): HTMLCanvasElement {
  return document.body.appendChild(
    Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT }),
  );
}

/** Reads one pixel: `finish()` does not wait in Chromium, and a fence can only be polled between tasks. */
export function finishWebGl(gl: WebGL2RenderingContext): void {
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
}

export function asContestant({ canvas, device, render, work, setCamera }: Peer): Contestant {
  let frames = 0;
  let totalScriptTime = 0;
  return {
    async draw(time: number): Promise<void> {
      const start = performance.now();
      render(time);
      totalScriptTime += performance.now() - start;
      frames++;
      if (device) await device.queue.onSubmittedWorkDone();
      else finishWebGl(canvas.getContext('webgl2') as WebGL2RenderingContext);
    },
    async picture({ camera, time }: View, tolerance: number): Promise<ImageData> {
      const copy = new OffscreenCanvas(WIDTH, HEIGHT).getContext('2d', { willReadFrequently: true });
      if (!copy) throw new Error('There is no 2D canvas to copy the picture to.');
      setCamera(camera, tolerance);
      render(time);
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, WIDTH, HEIGHT);
    },
    counters: async () => ({ ...work(), frames, totalScriptTime }),
  };
}
