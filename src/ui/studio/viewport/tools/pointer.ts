import { batch } from '@preact/signals';
import { watchPointers } from '../../../../stage/viewport/pointer-controls.ts';
import { keyOf } from '../../commands/shortcuts.ts';
import { DRAG_INTERRUPTED } from '../../state/notices.ts';
import { distanceBetween, type Point } from '../screen.ts';
import type { ViewportState } from '../viewport-state.ts';
import { type Drag, type Grab, grabView } from './drags.ts';
import { clickAt, gripAt, toolGrab } from './targets.ts';

/** Pixels that a click, and a tap, may slip. */
const [MOUSE_SLIP, FINGER_SLIP] = [3, 8];

/** Follows one press to its end: a click if it stays put, and otherwise a drag that is one undo step. Returns a way to cancel it. */
function followPress(
  viewport: ViewportState,
  press: PointerEvent,
  pointOf: (event: MouseEvent) => Point,
  grabbed: Grab | Promise<Grab> | undefined,
  onEnd: () => void,
): () => void {
  const { studio } = viewport;
  const from = pointOf(press);
  const isFinger = press.pointerType === 'touch';
  const slip = isFinger ? FINGER_SLIP : MOUSE_SLIP;
  const gesture = {};
  const ended = new AbortController();
  const listening = { signal: ended.signal, capture: true };
  const isCourse = studio.tool.value === 'course' && press.button === 0;
  let drag: Drag | undefined;
  let hasMoved = false;
  /** With the Pivot tool, the first click of a double click selects a part, and the second would move its pivot. */
  let isSecondClick = false;
  let project = studio.project.value;
  // Moves are queued while the stage picks what was grabbed.
  let waiting = grabbed instanceof Promise ? grabbed : undefined;
  const inTurn = (step: (grab: Grab | undefined) => void): void => {
    if (waiting) void waiting.then(step);
    else step(grabbed as Grab | undefined);
  };
  void waiting?.then((grab) => {
    [grabbed, waiting] = [grab, undefined];
  });

  const end = (isCancelled: boolean): void => {
    ended.abort();
    inTurn(() =>
      batch(() => {
        if (isCancelled) studio.cancel(gesture);
        viewport.readout.value = undefined;
        onEnd();
      }),
    );
  };
  const move = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    const to = pointOf(event);
    hasMoved ||= isCourse && !isFinger ? to[0] !== from[0] : distanceBetween(to, from) > slip;
    if (!hasMoved) return;
    inTurn((grab) => {
      // Something else, such as a file that has finished opening, has changed what the drag began with.
      // A Course drag depends on the joints alone, so it goes on after S has saved a pose.
      const isStale = isCourse
        ? studio.project.value.joints !== project.joints
        : studio.project.value !== project;
      if (isStale) return studio.notices.say(DRAG_INTERRUPTED);
      batch(() => {
        drag ??= grab?.(from, gesture);
        viewport.readout.value =
          drag?.(to, viewport.snaps.value !== (event.ctrlKey || event.metaKey)) ?? viewport.readout.value;
      });
      project = studio.project.value;
    });
  };
  const release = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    end(event.type === 'pointercancel');
    const isClick = event.type === 'pointerup' && !hasMoved && distanceBetween(pointOf(event), from) <= slip;
    if (isClick && press.button === 0 && !isSecondClick) void clickAt(viewport, from, press);
  };
  const key = (event: KeyboardEvent): void => {
    // A shortcut must not change the mode, the time or the joints under an edit.
    if (viewport.readout.value !== undefined && !(isCourse && keyOf(event) === 's')) event.preventDefault();
    if (event.key === 'Escape') end(true);
  };
  const count = ({ detail }: MouseEvent): void => {
    isSecondClick = detail > 1;
  };
  addEventListener('mousedown', count, listening);
  addEventListener('pointermove', move, listening);
  addEventListener('pointerup', release, listening);
  addEventListener('pointercancel', release, listening);
  addEventListener('keydown', key, listening);
  return () => end(true);
}

/** Gives presses on the canvas to the tool. What it does not take steers the camera, as on any stage. */
export function watchPointer(viewport: ViewportState, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  /** Set while a press is being followed. */
  let cancelPress: (() => void) | undefined;
  /** The camera's controls follow every finger, to be ready for a pinch, but are not heeded while the tool has it. */
  let toolHasFinger = false;
  const focus = (): void => canvas.focus({ preventScroll: true, focusVisible: false });
  const hover = (event: PointerEvent): void => {
    if (cancelPress) return;
    viewport.hovered.value =
      event.type === 'pointerleave' ? undefined : gripAt(viewport, [event.offsetX, event.offsetY])?.name;
  };
  const press = (event: PointerEvent): void => {
    const isFinger = event.pointerType === 'touch';
    if (isFinger && !event.isPrimary) {
      // A second finger makes a pinch of whatever the first began.
      toolHasFinger = false;
      cancelPress?.();
      return;
    }
    if (cancelPress) return;
    // A field commits what was typed in it when it loses the focus, and that must come before the drag.
    focus();
    hover(event);
    const { left, top } = canvas.getBoundingClientRect();
    const pointOf = ({ clientX, clientY }: MouseEvent): Point => [clientX - left, clientY - top];
    const orbitButton = viewport.studio.tool.value === 'course' ? 2 : 0;
    const orbits = event.button === orbitButton && !isFinger;
    const grab = event.shiftKey
      ? undefined
      : ((event.button === 0 ? toolGrab(viewport, pointOf(event)) : undefined) ??
        (orbits ? grabView(viewport) : undefined));
    toolHasFinger = isFinger && grab !== undefined;
    if (grab && !isFinger) {
      event.stopImmediatePropagation();
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    }
    cancelPress = followPress(viewport, event, pointOf, grab, () => {
      cancelPress = undefined;
    });
  };
  const wheel = (): void => {
    toolHasFinger = false;
    focus();
  };
  canvas.addEventListener('pointerdown', press, { signal });
  canvas.addEventListener('pointermove', hover, { signal });
  canvas.addEventListener('pointerleave', hover, { signal });
  canvas.addEventListener('wheel', wheel, { signal, passive: true });
  watchPointers(canvas, (gesture) => toolHasFinger || viewport.camera.steer(gesture), signal);
}
