import { effect } from '@preact/signals';
import type { Desk } from './desk.ts';
import { createOutlines } from './outlines.ts';
import { paintGizmo } from './paint-gizmo.ts';
import { paintSkeleton } from './paint-skeleton.ts';

/** Runs `paint` now, and on the display frame after any change of a signal that it read. */
function paintOnChange(paint: () => void, signal: AbortSignal): void {
  let isFresh = true;
  const stop = effect(() => {
    if (isFresh) paint();
    else {
      requestAnimationFrame(() => {
        stop();
        if (!signal.aborted) paintOnChange(paint, signal);
      });
    }
    isFresh = false;
  });
}

/** Keeps the canvas that lies over the stage painted, and tells the camera its size. */
export function runOverlay(desk: Desk, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const paintOutlines = createOutlines(desk);
  const measure = (): void => {
    const { width, height } = canvas.getBoundingClientRect();
    desk.camera.size.value = [Math.max(width, 1), Math.max(height, 1)];
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  measure();

  paintOnChange(() => {
    const [width, height] = desk.camera.size.value.map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    context.lineJoin = context.lineCap = 'round';
    paintOutlines(context);
    paintSkeleton(context, desk);
    if (desk.gizmo.value)
      paintGizmo(context, desk.gizmo.value, desk.hot.value, desk.readout.value !== undefined);
  }, signal);
}
