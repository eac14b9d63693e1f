/** CSS pixels that a press may wander, and still be a tap. */
const SLACK = 6;

export type Corners = readonly [x1: number, y1: number, x2: number, y2: number];

export interface Gestures {
  /** Whether a drag draws a rectangle. Otherwise it is left to the stage's own controls. */
  isSelecting(): boolean;
  onTap(x: number, y: number): void;
  onRectangle(corners: Corners): void;
}

/** Watches one mouse button, pen or finger on `view`, and shows its rectangle with `outline`. */
export function watchGestures(view: HTMLElement, outline: HTMLElement, gestures: Gestures): void {
  let press: PointerEvent | undefined;
  let isDrag = false;

  const cancel = (): void => {
    press = undefined;
    outline.hidden = true;
  };

  view.addEventListener('pointerdown', (event) => {
    cancel();
    // A second finger, another button or Shift moves the camera.
    if (event.isPrimary && event.button === 0 && !event.shiftKey) press = event;
    isDrag = false;
  });

  const move = (event: PointerEvent): void => {
    if (!press) return;
    const [width, height] = [Math.abs(event.x - press.x), Math.abs(event.y - press.y)];
    isDrag ||= Math.hypot(width, height) > SLACK;
    if (!gestures.isSelecting()) return;
    event.stopPropagation(); // The canvas would orbit.
    const [left, top] = [Math.min(event.x, press.x), Math.min(event.y, press.y)];
    outline.style.cssText = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    outline.hidden = !isDrag;
  };
  view.addEventListener('pointermove', move, { capture: true });

  view.addEventListener('pointerup', ({ offsetX, offsetY }) => {
    if (press && !isDrag) gestures.onTap(offsetX, offsetY);
    else if (press && gestures.isSelecting())
      gestures.onRectangle([press.offsetX, press.offsetY, offsetX, offsetY]);
    cancel();
  });
  view.addEventListener('pointercancel', cancel);
}
