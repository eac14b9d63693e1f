import { effect } from '@preact/signals';
import { floorOf } from '../../../../project/posing/posed-bounds.ts';
import { cameraAxes } from '../../../../view/camera.ts';
import { resetCanvas } from '../../controls/reset-canvas.ts';
import { toScreen } from '../screen.ts';
import type { ViewportState } from '../viewport-state.ts';
import { createOutlines } from './outlines.ts';
import { paintFrameGuide } from './paint-frame-guide.ts';
import { paintGizmo } from './paint-gizmo.ts';
import { paintSkeleton } from './paint-skeleton.ts';
import { OVERLAY_COLORS } from './strokes.ts';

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

/** An orthographic view from the front or the side sees the floor edge on, where the stage draws nothing of it. */
function paintFloorLine(
  context: CanvasRenderingContext2D,
  { studio, camera, showsGrid }: ViewportState,
): void {
  const view = camera.view.value;
  const isEdgeOn =
    view.camera.projection === 'orthographic' && Math.abs(cameraAxes(view.camera).forward[1]) < 1e-6;
  if (!isEdgeOn || !showsGrid.value || !studio.project.value.backdrop.floor) return;
  const [, y] = toScreen(view, [0, floorOf(studio.displayed.stageRig.value).height, 0]) ?? [0, -1];
  context.fillStyle = OVERLAY_COLORS.floor;
  context.fillRect(0, Math.round(y), view.width, 1);
}

/** Keeps the canvas that lies over the stage painted, and tells the camera its size. */
export function runOverlay(viewport: ViewportState, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const paintOutlines = createOutlines(viewport);
  const measure = (): void => {
    const { width, height } = canvas.getBoundingClientRect();
    viewport.camera.size.value = [Math.max(width, 1), Math.max(height, 1)];
  };
  const observer = new ResizeObserver(measure);
  observer.observe(canvas);
  signal.addEventListener('abort', () => observer.disconnect());
  measure();

  paintOnChange(() => {
    const context = resetCanvas(canvas, ...viewport.camera.size.value);
    context.lineJoin = context.lineCap = 'round';
    paintOutlines(context);
    paintFloorLine(context, viewport);
    paintFrameGuide(context, viewport);
    paintSkeleton(context, viewport);
    if (viewport.gizmo.value)
      paintGizmo(context, viewport.gizmo.value, viewport.hovered.value, viewport.readout.value !== undefined);
  }, signal);
}
