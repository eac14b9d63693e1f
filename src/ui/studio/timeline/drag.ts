import { batch } from '@preact/signals';
import { IS_TOUCH } from '../controls/touch.ts';
import { DRAG_INTERRUPTED } from '../state/notices.ts';
import type { DopeSheet } from './sheet/dope-sheet.ts';

/** Pixels that a press may wander and still be a click. */
const SLACK = IS_TOUCH ? 8 : 3;

export interface Drag {
  /** `time` is the second under the pointer. */
  readonly move: (time: number, event: PointerEvent) => void;
  /** Instead of any `move`, if the pointer stayed where it was. */
  readonly click?: () => void;
  /** On Escape, or if the system takes the pointer. */
  readonly cancel?: () => void;
  /** Last, however it ended. */
  readonly end?: () => void;
  /** Whether going past the sheet's side leaves the view where it is. */
  readonly staysPut?: boolean;
}

const sheetOf = (event: Event): HTMLElement => (event.target as Element).closest('.sheet') as HTMLElement;
const leftOf = (event: Event): number =>
  (sheetOf(event).querySelector('.lane') as Element).getBoundingClientRect().left;

/** The second under the pointer. */
export function timeOf({ axis }: DopeSheet, event: MouseEvent): number {
  return axis.scale.value.time(event.clientX - leftOf(event));
}

/** Follows a press until it is let go. No shortcut works meanwhile, since an edit would change what is being dragged. */
export function startDrag({ axis, studio }: DopeSheet, press: PointerEvent, drag: Drag): void {
  const aborter = new AbortController();
  const element = sheetOf(press);
  const left = leftOf(press);
  let last: PointerEvent | undefined;
  let project = studio.project.value;
  const follow = (event: PointerEvent): void => {
    // Something else, such as a file that has finished opening, has changed what the drag began with.
    if (studio.project.value !== project) {
      studio.notices.say(DRAG_INTERRUPTED);
      finish(undefined);
    } else batch(() => drag.move(axis.scale.value.time(event.clientX - left), event));
    project = studio.project.value;
  };
  const scrollAtEdges = (): void => {
    frame = 0;
    const x = (last?.clientX ?? left) - left;
    const beyond = x - Math.min(Math.max(x, 0), axis.scale.value.width);
    if (!last || beyond === 0 || drag.staysPut || (beyond < 0 && axis.scale.value.start < 0)) return;
    frame = requestAnimationFrame(scrollAtEdges);
    axis.pan(Math.min(Math.max(beyond / 3, -40), 40));
    follow(last);
  };
  let frame = 0;
  const finish = (outcome: (() => void) | undefined): void => {
    aborter.abort();
    cancelAnimationFrame(frame);
    element.style.cursor = '';
    batch(() => {
      outcome?.();
      drag.end?.();
    });
    axis.isHeld.value = false;
  };
  const onPointer = (
    type: 'pointermove' | 'pointerup' | 'pointercancel',
    act: (event: PointerEvent) => void,
  ): void =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), {
      signal: aborter.signal,
    });
  onPointer('pointermove', (event) => {
    if (!last) {
      if (Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) < SLACK) return;
      element.style.cursor = getComputedStyle(press.target as Element).cursor;
      element.setPointerCapture(press.pointerId);
    }
    last = event;
    frame ||= requestAnimationFrame(scrollAtEdges);
    follow(event);
  });
  onPointer('pointerup', () => finish(last || studio.project.value !== project ? undefined : drag.click));
  onPointer('pointercancel', () => finish(drag.cancel));
  const swallow = (event: KeyboardEvent): void => {
    event.preventDefault();
    event.stopPropagation();
    if (event.key === 'Escape') finish(drag.cancel);
  };
  addEventListener('keydown', swallow, { signal: aborter.signal, capture: true });
  axis.isHeld.value = true;
}
