import { HEIGHT, type View, WIDTH } from '../layout.ts';
import type { Size } from '../picture/picture.ts';
import type { Driver, Work } from './driver.ts';

/** A library that draws on the page's thread. */
export interface Peer extends Pick<Driver, 'setTolerance'> {
  readonly canvas: HTMLCanvasElement;
  /** For one that draws with WebGPU. */
  readonly device?: GPUDevice;
  resize(width: number, height: number): void;
  render(view: View): void;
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

export function asDriver({ canvas, device, resize, render, work, setTolerance }: Peer): Driver {
  let frames = 0;
  let totalScriptTime = 0;
  const setSize = ({ width, height }: Size): void => {
    if (canvas.width !== width || canvas.height !== height) resize(width, height);
  };
  const draw = async (view: View): Promise<void> => {
    setSize({ width: WIDTH, height: HEIGHT });
    const start = performance.now();
    render(view);
    totalScriptTime += performance.now() - start;
    frames++;
    if (device) await device.queue.onSubmittedWorkDone();
    else finishWebGl(canvas.getContext('webgl2') as WebGL2RenderingContext);
  };
  setTolerance?.(0);
  return {
    draw,
    setTolerance,
    async picture(view: View, size: Size): Promise<ImageData> {
      const copy = new OffscreenCanvas(size.width, size.height).getContext('2d', {
        willReadFrequently: true,
      });
      if (!copy) throw new Error('There is no 2D canvas to copy the picture to.');
      setSize(size);
      render(view);
      copy.drawImage(canvas, 0, 0);
      return copy.getImageData(0, 0, size.width, size.height);
    },
    counters: async () => ({ ...work(), frames, totalScriptTime }),
  };
}
