import type { Gesture } from '../protocol.ts';

/** For a drag across the view's height. */
const ORBIT_DEGREES = 180;
/** By `deltaMode`: pixels, lines, pages. */
const WHEEL_PIXELS = [1, 32, 400];
const ZOOM_PER_PIXEL = 0.0015;

interface Point {
  x: number;
  y: number;
}

/** Turns drags, pinches and the wheel into gestures, and sends at most one for each display frame. */
export function watchPointers(
  canvas: HTMLCanvasElement,
  send: (gesture: Gesture) => void,
  signal: AbortSignal,
): void {
  const pointers = new Map<number, Point>();
  let pending: { orbit: [number, number]; pan: [number, number]; zoom: number } | undefined;

  const gesture = (): NonNullable<typeof pending> => {
    if (!pending) {
      requestAnimationFrame(() => {
        if (pending && !signal.aborted) send(pending);
        pending = undefined;
      });
    }
    pending ??= { orbit: [0, 0], pan: [0, 0], zoom: 1 };
    return pending;
  };

  const move = (event: PointerEvent): void => {
    const from = pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const other = [...pointers.values()].find((point) => point !== from);
    pointers.set(event.pointerId, to);
    const right = (to.x - from.x) / (canvas.clientHeight || 1);
    const up = (from.y - to.y) / (canvas.clientHeight || 1);
    const next = gesture();
    if (other) {
      const gap = ({ x, y }: Point): number => Math.max(Math.hypot(x - other.x, y - other.y), 1);
      next.zoom *= gap(from) / gap(to);
    }
    if (other || event.buttons > 1 || event.shiftKey) {
      next.pan = [next.pan[0] + right / pointers.size, next.pan[1] + up / pointers.size];
    } else {
      // The scene follows the pointer, so the eye goes the other way.
      next.orbit = [next.orbit[0] - right * ORBIT_DEGREES, next.orbit[1] - up * ORBIT_DEGREES];
    }
  };

  const press = (event: PointerEvent): void => {
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    canvas.focus({ preventScroll: true, focusVisible: false });
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  };

  const wheel = (event: WheelEvent): void => {
    // Until the stage has the focus, the wheel scrolls the page.
    if (!canvas.matches(':focus')) return;
    event.preventDefault();
    // A pinch on a trackpad arrives as small steps of the wheel with the control key.
    const pixels = event.deltaY * WHEEL_PIXELS[event.deltaMode] * (event.ctrlKey ? 5 : 1);
    gesture().zoom *= Math.exp(Math.min(Math.max(pixels * ZOOM_PER_PIXEL, -1), 1));
  };

  canvas.style.touchAction = 'none';
  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', move, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId), { signal });
  }
  canvas.addEventListener('wheel', wheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
