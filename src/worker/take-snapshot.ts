import { transfer } from 'comlink';
import type { Scene } from '../engine/scene/scene.ts';
import { RigstageError } from '../rig/error.ts';
import type { Display } from './device-host.ts';
import type { Workshop } from './host-context.ts';

/** Chromium copies an `ImageData` even when its buffer is transferred. */
export type Pixels = Pick<ImageData, 'data' | 'width'>;

function checkSize(display: Display, size?: Scene['size']): void {
  const { maxSize } = display.renderer.backend;
  if (!size || Math.max(...size) <= maxSize) return;
  throw new RigstageError(
    'too-large',
    `snapshot: this device draws at most ${maxSize} pixels a side, not ${size.join(' by ')}. Ask for fewer.`,
  );
}

function readPixels(canvas: OffscreenCanvas): Pixels {
  const { width, height } = canvas;
  const copy = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D;
  copy.drawImage(canvas, 0, 0);
  return { data: copy.getImageData(0, 0, width, height).data, width };
}

/** Draws a frame and reads it, at the view's size or at another, after setting the clock if `seconds` is given. */
export async function takeSnapshot(
  workshop: Workshop,
  wanted: Scene['size'] | undefined,
  seconds: number | undefined,
): Promise<Pixels> {
  const { scene, display, loop } = workshop;
  checkSize(display, wanted);
  workshop.setTime(seconds);
  const viewSize = scene.size;
  const size = wanted?.some((side, axis) => side !== viewSize[axis]) ? wanted : undefined;
  const aside = size && new OffscreenCanvas(...size);
  const endDiversion = aside && display.renderer.backend.divert?.(aside);
  let finished: Promise<void>;
  let pixels: Pixels;
  try {
    // The camera stays as it is, so the picture has the view's height and more or less of its width.
    scene.size = size ?? viewSize;
    // A canvas can be read only in the task that drew it.
    finished = loop.draw();
    pixels = readPixels(endDiversion ? aside : display.canvas);
  } finally {
    scene.size = viewSize;
    endDiversion?.();
  }
  // The page shows the last frame of a task, so the view's own must follow at once. A collapsed view shows none.
  if (size && Math.max(...viewSize) > 1) void loop.draw();
  await finished;
  if (display.isReady) display.renderer.backend.reportErrors();
  if (display.isReady) return transfer(pixels, [pixels.data.buffer]);
  throw new RigstageError(
    'gpu',
    'snapshot: the GPU was lost, or ran out of memory, while it drew. Try again, or ask for fewer pixels.',
  );
}
