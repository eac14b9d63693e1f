import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { withDescendants } from '../../../project/rigging/rest-pose.ts';
import { IS_TOUCH } from '../controls/touch.ts';
import { parentTo } from '../rigging/rig-actions.ts';
import type { Tree } from './tree.ts';

/** CSS pixels, as in outliner.css. */
export const ROW_HEIGHT = IS_TOUCH ? 36 : 24;
/** A press that travels less than this is a click. */
const CLICK_SLACK = IS_TOUCH ? 10 : 4;

/** Clicking selects rows, and dragging parents them to another. `target` is the would-be parent, or -1 for none. */
export function useRowDrag(tree: Tree, list: RefObject<HTMLElement | null>) {
  const [target, setTarget] = useState<number>();
  const { studio } = tree;

  const onPointerDown = (down: PointerEvent): void => {
    const element = list.current;
    if (!element || down.button !== 0 || (down.target as Element).closest('input, button')) return;
    const { left, right, top, bottom } = element.getBoundingClientRect();
    if (down.clientX > left + element.clientWidth) return;
    const rowAt = ({ clientY }: PointerEvent): number =>
      Math.floor((clientY - top + element.scrollTop) / ROW_HEIGHT);
    const row = rowAt(down);
    const joint = tree.rows.value[row]?.joint;
    if (joint === undefined) studio.select([]);
    else if (down.shiftKey) tree.goTo(row, true);
    else if (down.ctrlKey || down.metaKey) studio.toggleSelected(joint);
    else {
      if (!studio.selection.value.includes(joint)) studio.select([joint]);
      const carried = new Set(withDescendants(tree.joints.value, studio.selection.value));
      const listening = new AbortController();
      const { signal } = listening;
      let isDragging = false;
      let parent: number | undefined;
      const move = (event: PointerEvent): void => {
        const { clientX: x, clientY: y } = event;
        isDragging ||= Math.hypot(x - down.clientX, y - down.clientY) > CLICK_SLACK;
        if (!isDragging) return;
        element.scrollTop += y < top + 8 ? -ROW_HEIGHT / 2 : y > bottom - 8 ? ROW_HEIGHT / 2 : 0;
        const over = tree.rows.value[rowAt(event)]?.joint ?? -1;
        parent = x < left || x > right || y < top || y > bottom || carried.has(over) ? undefined : over;
        setTarget(parent);
      };
      const end = (): void => {
        listening.abort();
        setTarget(undefined);
      };
      const drop = (): void => {
        end();
        if (!isDragging) studio.select([joint]);
        else if (parent !== undefined) parentTo(studio, studio.selection.value, parent);
      };
      addEventListener('pointermove', move, { signal });
      addEventListener('pointerup', drop, { signal });
      addEventListener('pointercancel', end, { signal });
      addEventListener('keydown', ({ key }) => key === 'Escape' && end(), { signal });
    }
  };
  return { target, onPointerDown };
}
