import { selectBetween } from '../../../../project/keys/key-selection.ts';
import { keyNear } from '../../../../project/keys/lanes.ts';
import { IS_TOUCH } from '../../controls/touch.ts';
import { timeOf } from '../drag.ts';
import { dragBox, dragEdit, extendsSelection, pressKeys, shiftOf } from '../keys/key-drags.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { ROW_HEIGHT, type SheetRow } from './rows.ts';

/** Pixels from a key's middle within which it can be grabbed. */
const HIT_RADIUS = IS_TOUCH ? 14 : 7;

function keyUnder(sheet: DopeSheet, row: SheetRow | undefined, event: MouseEvent): number | undefined {
  const radius = HIT_RADIUS / sheet.axis.scale.value.pixelsPerSecond;
  return row && keyNear(sheet.studio.clip.value, row.lanes, timeOf(sheet, event), radius);
}

/** Selects the joints that have selected keys. With none, the joints stay as they are. */
function followKeys({ studio, editor }: DopeSheet, last?: number): void {
  const { clip, keys } = editor.keyed.value;
  const joints = new Set([...keys.keys()].flatMap((lane) => clip.channels[lane]?.joint ?? []));
  if (last !== undefined && joints.delete(last)) joints.add(last);
  if (keys.size > 0) studio.select([...joints]);
}

/** What the pointer does on an element that holds these rows, one under another. */
export function rowPointer(sheet: DopeSheet, rows: readonly SheetRow[]) {
  const { studio, editor } = sheet;
  const isSummary = rows[0].kind === 'summary';
  const indexAt = (element: EventTarget | null, y: number): number =>
    Math.floor((y - (element as Element).getBoundingClientRect().top) / ROW_HEIGHT);
  const rowOf = (event: MouseEvent): SheetRow | undefined =>
    rows[indexAt(event.currentTarget, event.clientY)];
  const isOnName = (event: Event): boolean => (event.target as Element).closest('.name, .stretch') !== null;

  return {
    onPointerDown(press: PointerEvent): void {
      if (press.button !== 0 || isOnName(press)) return;
      const [element, row] = [press.currentTarget, rowOf(press)];
      const time = keyUnder(sheet, row, press);
      const follow = (): void => (isSummary ? undefined : followKeys(sheet, row?.joint));
      if (!row || time === undefined) {
        const first = indexAt(element, press.clientY);
        const keysIn = (start: number, end: number, top: number, bottom: number) => {
          const reached = indexAt(element, top < press.clientY ? top : bottom);
          const boxed = rows.slice(Math.max(Math.min(first, reached), 0), Math.max(first, reached) + 1);
          return selectBetween(
            studio.clip.value,
            [...new Set(boxed.flatMap(({ lanes }) => lanes))],
            start,
            end,
          );
        };
        if (row?.joint !== undefined && !extendsSelection(press)) studio.select([row.joint]);
        dragBox(sheet, press, keysIn, follow);
        return;
      }
      const click = pressKeys(sheet, press, selectBetween(studio.clip.value, row.lanes, time, time));
      let last = { shift: 0, keyed: editor.keyed.value };
      dragEdit(
        sheet,
        press,
        'move keys',
        (from, seconds, event) => {
          const shift = shiftOf(sheet, time, seconds, event);
          if (shift !== last.shift) last = { shift, keyed: editor.moved(from, shift) };
          return last.keyed;
        },
        () => {
          click();
          follow();
        },
      );
      follow();
    },
    onPointerMove(event: PointerEvent): void {
      if (event.buttons !== 0) return;
      const isOnKey = !isOnName(event) && keyUnder(sheet, rowOf(event), event) !== undefined;
      (event.currentTarget as HTMLElement).style.cursor = isOnKey ? 'ew-resize' : '';
    },
    /** Goes to a key, or keys the row's pose where there is none. */
    onDblClick(event: MouseEvent): void {
      const row = rowOf(event);
      if (!row || isOnName(event)) return;
      const time = keyUnder(sheet, row, event);
      sheet.goTo(time ?? sheet.snap(timeOf(sheet, event), event));
      if (time === undefined && row.kind !== 'camera')
        studio.keyPose(row.joint === undefined ? undefined : [row.joint]);
    },
  };
}
