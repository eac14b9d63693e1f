import { effect } from '@preact/signals';
import { floorOf } from '../../../../project/posing/posed-bounds.ts';
import { cameraAxes } from '../../../../view/camera.ts';
import { wipe } from '../../controls/reset-canvas.ts';
import { toScreen } from '../screen.ts';
import type { Desk } from '../viewport-state.ts';
import { createOutlines } from './outlines.ts';
import { paintGizmo } from './paint-gizmo.ts';
import { paintSkeleton } from './paint-skeleton.ts';
import { INKS } from './strokes.ts';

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

/** A flat view from the front or the side sees the floor edge on, where the stage draws nothing of it. */
function paintFloorLine(context: CanvasRenderingContext2D, { studio, camera, showsGrid }: Desk): void {
  const sight = camera.sight.value;
  const isEdgeOn =
    sight.camera.projection === 'orthographic' && Math.abs(cameraAxes(sight.camera).forward[1]) < 1e-6;
  if (!isEdgeOn || !showsGrid.value || !studio.project.value.backdrop.floor) return;
  const [, y] = toScreen(sight, [0, floorOf(studio.shown.stageRig.value).height, 0]) ?? [0, -1];
  context.fillStyle = INKS.floor;
  context.fillRect(0, Math.round(y), sight.width, 1);
}

/** Keeps the canvas that lies over the stage painted, and tells the camera its size. */
export function runOverlay(desk: Desk, canvas: HTMLCanvasElement, signal: AbortSignal): void {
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
    const context = wipe(canvas, ...desk.camera.size.value);
    context.lineJoin = context.lineCap = 'round';
    paintOutlines(context);
    paintFloorLine(context, desk);
    paintSkeleton(context, desk);
    if (desk.gizmo.value)
      paintGizmo(context, desk.gizmo.value, desk.hot.value, desk.readout.value !== undefined);
  }, signal);
}
