import type { JSX } from 'preact';
import { dragEdit, shiftOf } from '../keys/key-drags.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { RowKeys } from './row-keys.tsx';
import { rowPointer } from './row-pointer.ts';

/** The keys of every row in one, with a handle at each end of the selection for stretching it. */
export function SummaryRow({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const { editor } = sheet;
  const row = sheet.rows.summary.value;
  const span = editor.span.value;
  const scale = sheet.axis.scale.value;
  const stretch = (press: PointerEvent, side: 0 | 1, time: number): void => {
    if (press.button !== 0) return;
    dragEdit(sheet, press, 'scale keys', (from, seconds, event) =>
      editor.stretched(from, side, time + shiftOf(sheet, time, seconds, event)),
    );
  };
  return (
    <div class="line summary" {...rowPointer(sheet, [row])}>
      <div class="name">
        <span class="title">{row.name}</span>
      </div>
      <div class="lane">
        <RowKeys sheet={sheet} row={row} />
        {span &&
          span[1] > span[0] &&
          ([0, 1] as const).map((side) => (
            <div
              key={side}
              class={`stretch ${side ? 'end' : 'start'}`}
              title="Drag to scale the selected keys in time"
              style={{ left: `${Math.round(scale.x(span[side]))}px` }}
              onPointerDown={(press) => stretch(press, side, span[side])}
            />
          ))}
      </div>
    </div>
  );
}
