import { combine, holds, type KeySelection, NO_KEYS } from '../../../../project/keys/key-selection.ts';
import type { Keyed } from '../../../../project/keys/selection-edits.ts';
import { type Drag, startDrag, timeOf } from '../drag.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

export const extendsSelection = (event: MouseEvent): boolean =>
  event.shiftKey || event.ctrlKey || event.metaKey;

/**
 * A drag that is one undo step. `change` gives the clip for a place of the pointer, always from the clip as it
 * was at the press, so that keys which were only passed over come back.
 */
export function dragEdit(
  sheet: DopeSheet,
  press: PointerEvent,
  label: string,
  change: (from: Keyed, seconds: number, event: PointerEvent) => Keyed,
  click?: Drag['click'],
): void {
  const { studio, editor } = sheet;
  const from = editor.keyed.value;
  const grabbed = timeOf(sheet, press);
  const gesture = {};
  const cancel = (): void => {
    // Taking the step back would also stop playback, and put the playhead where it was.
    const [playing, playhead] = [studio.playing.value, studio.playhead.value];
    studio.cancel(gesture);
    studio.seek(playhead);
    studio.playing.value = playing;
  };
  startDrag(sheet, press, {
    move: (time, event) => editor.commit(label, change(from, time - grabbed, event), gesture),
    click,
    cancel,
    end() {
      if (studio.clip.value === from.clip) cancel();
    },
  });
}

/** Selects the keys under a press as a click should. Returns what is left to do if no drag follows. */
export function pressKeys({ editor }: DopeSheet, press: PointerEvent, hit: KeySelection): () => void {
  const { keys } = editor.keyed.value;
  const adds = extendsSelection(press);
  if (holds(keys, hit)) return () => editor.select(adds ? combine(keys, hit, 'remove') : hit);
  editor.select(adds ? combine(keys, hit, 'add') : hit);
  return () => {};
}

/** How far a drag of `seconds` moves the key at `time`, once snapped. Rounding to 32 bits is no move. */
export function shiftOf(sheet: DopeSheet, time: number, seconds: number, event: PointerEvent): number {
  const to = sheet.snap(time + seconds, event);
  return Math.fround(to) === Math.fround(time) ? 0 : to - time;
}

/** Drags out a box, which selects what `keysIn` finds between two seconds and two heights in the window. */
export function dragBox(
  sheet: DopeSheet,
  press: PointerEvent,
  keysIn: (start: number, end: number, top: number, bottom: number) => KeySelection,
  end?: () => void,
): void {
  const { editor, axis, box } = sheet;
  const before = editor.keyed.value.keys;
  const kept = extendsSelection(press) ? before : NO_KEYS;
  const corner = timeOf(sheet, press);
  startDrag(sheet, press, {
    move(time, { clientX, clientY }) {
      const width = (corner - time) * axis.scale.value.pixelsPerSecond;
      const rect = new DOMRect(clientX, clientY, width, press.clientY - clientY);
      box.value = rect;
      const found = keysIn(Math.min(corner, time), Math.max(corner, time), rect.top, rect.bottom);
      editor.select(combine(kept, found, 'add'));
    },
    click: () => editor.select(kept),
    cancel() {
      editor.select(before);
      box.value = undefined;
    },
    end() {
      if (box.value) end?.();
      box.value = undefined;
    },
  });
}
