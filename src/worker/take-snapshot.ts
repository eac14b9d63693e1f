import { transfer } from 'comlink';
import type { Canvas } from '../render/backend.ts';
import type { RenderScene } from '../render/render-scene.ts';
import { RigstageError } from '../rig/error.ts';
import { createCanvas } from '../rig/threads/create-canvas.ts';
import type { DeviceHost } from './device-host.ts';
import type { HostContext } from './host-context.ts';

/** Chromium copies an `ImageData` even when its buffer is transferred. */
export type Pixels = Pick<ImageData, 'data' | 'width'>;

function checkSize(device: DeviceHost, size?: RenderScene['size']): void {
  const { maxSize } = device.renderer.backend;
  if (!size || Math.max(...size) <= maxSize) return;
  throw new RigstageError(
    'too-large',
    `snapshot: this device draws at most ${maxSize} pixels a side, not ${size.join(' by ')}. Ask for fewer.`,
  );
}

function readPixels(canvas: Canvas): Pixels {
  const { width, height } = canvas;
  const copy = createCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, 0, 0);
  return { data: copy.getImageData(0, 0, width, height).data, width };
}

/** Draws a frame and reads it, at the view's size or at another, after setting the clock if `seconds` is given. */
export async function takeSnapshot(
  context: HostContext,
  wanted: RenderScene['size'] | undefined,
  seconds: number | undefined,
): Promise<Pixels> {
  const { scene, device, loop } = context;
  checkSize(device, wanted);
  const viewSize = scene.size;
  const size = wanted?.some((side, axis) => side !== viewSize[axis]) ? wanted : undefined;
  if (size)
    await device.allocate(`a snapshot of ${size.join(' by ')} pixels`, (renderer) =>
      renderer.reserve({ size }),
    );
  context.setTime(seconds);
  const aside = size && createCanvas(...size);
  const endDiversion = aside && device.renderer.backend.divert?.(aside);
  let finished: Promise<void>;
  let pixels: Pixels;
  try {
    // The camera stays as it is, so the picture has the view's height and more or less of its width.
    scene.size = size ?? viewSize;
    // A canvas can be read only in the task that drew it.
    finished = loop.draw();
    pixels = readPixels(endDiversion ? aside : device.canvas);
  } finally {
    scene.size = viewSize;
    endDiversion?.();
  }
  // The page shows the last frame of a task, so the view's own must follow at once. A collapsed view shows none.
  if (size && Math.max(...viewSize) > 1) void loop.draw();
  await finished;
  if (device.isReady) device.renderer.backend.reportErrors();
  if (device.isReady) return transfer(pixels, [pixels.data.buffer]);
  throw new RigstageError('gpu', 'snapshot: the GPU was lost while it drew. Try again.');
}
