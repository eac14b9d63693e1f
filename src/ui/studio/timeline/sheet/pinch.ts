import { timeOf } from '../drag.ts';
import type { DopeSheet } from './dope-sheet.ts';

/** Pixels. Fingers that are closer across the sheet count as this far apart, so that the zoom cannot jump. */
const LEAST_GAP = 40;

/** Two fingers on the sheet zoom and pan its time axis. The second cancels the drag that the first had begun. */
export function watchPinch(sheet: DopeSheet, timeline: HTMLElement, signal: AbortSignal): void {
  /** The `clientX` of each finger, by its pointer's id. */
  const fingers = new Map<number, number>();
  const gapTo = (x: number, other: number): number => Math.max(Math.abs(x - other), LEAST_GAP);

  const press = (event: PointerEvent): void => {
    if (event.pointerType !== 'touch' || !(event.target as Element).closest('.sheet')) return;
    if (event.isPrimary) fingers.clear();
    for (const pointerId of fingers.keys()) {
      event.stopPropagation();
      dispatchEvent(new PointerEvent('pointercancel', { pointerId }));
    }
    fingers.set(event.pointerId, event.clientX);
  };
  const move = (event: PointerEvent): void => {
    const from = fingers.get(event.pointerId);
    if (from === undefined) return;
    fingers.set(event.pointerId, event.clientX);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other === undefined) return;
    const middle =
      timeOf(sheet, event) + ((other + from) / 2 - event.clientX) / sheet.axis.scale.value.pixelsPerSecond;
    sheet.axis.zoom(gapTo(event.clientX, other) / gapTo(from, other), middle);
    sheet.axis.pan((from - event.clientX) / 2);
  };
  // Left to the browser, a pinch may scroll the rows, and ends in a fling that swallows the next tap.
  const keepPinch = (event: TouchEvent): void => {
    if (fingers.size > 1 && event.cancelable) event.preventDefault();
  };
  timeline.addEventListener('touchmove', keepPinch, { signal, passive: false });
  const listening = { signal, capture: true };
  timeline.addEventListener('pointerdown', press, listening);
  timeline.addEventListener('pointermove', move, listening);
  for (const type of ['pointerup', 'pointercancel'] as const)
    timeline.addEventListener(type, ({ pointerId }) => fingers.delete(pointerId), listening);
}
