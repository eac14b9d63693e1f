import type { JSX } from 'preact';
import { curveOf } from '../../../../project/keys/lanes.ts';
import { type KeyMark, marksOf } from '../keys/key-marks.ts';
import { type Context, Painting } from '../painting.tsx';
import type { Palette } from '../palette.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { ROW_HEIGHT, type SheetRow } from './rows.ts';

/** A key's outline about its middle, in the order of `EASES`: square, diamond, hourglass, disc and hexagon. */
const SHAPES = [
  'M-4.5-4.5h9v9h-9z',
  'M0-6 6 0 0 6-6 0z',
  'M-5-5.5h10L1.8 0 5 5.5h-10L-1.8 0z',
  'M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0',
  'M-3-5h6l3 5-3 5h-6l-3-5z',
].map((path) => new Path2D(path));

function paintMarks(context: Context, marks: readonly KeyMark[], palette: Palette): void {
  const middle = ROW_HEIGHT / 2;
  if (marks.length === 0) return;
  context.globalAlpha = 0.3;
  context.fillStyle = palette.key;
  context.fillRect(marks[0].left, middle - 1, marks[marks.length - 1].right - marks[0].left, 2);
  context.globalAlpha = 1;
  for (const state of ['none', 'some', 'all']) {
    context.fillStyle = state === 'all' ? palette.accent : palette.key;
    context.strokeStyle = state === 'some' ? palette.accent : palette.sunken;
    context.lineWidth = state === 'some' ? 2 : 1;
    for (const { left, right, selected, ease } of marks) {
      if (selected !== state) continue;
      let shape = SHAPES[ease];
      if (right - left > 1) {
        shape = new Path2D();
        shape.roundRect(-4, -4, right - left + 8, 8, 4);
      }
      context.translate(left + 0.5, middle);
      context.fill(shape);
      context.stroke(shape);
      context.translate(-left - 0.5, -middle);
    }
  }
  context.fillStyle = palette.sunken;
  for (const { notches } of marks) for (const x of notches) context.fillRect(x, middle - 4, 1, 8);
}

/** A row's keys. An edit repaints only the rows whose times, eases or selection it changed. */
export function RowKeys({ sheet, row }: { readonly sheet: DopeSheet; readonly row: SheetRow }): JSX.Element {
  const [keyed, scale, palette] = [sheet.editor.keyed.value, sheet.axis.scale.value, sheet.palette.value];
  const sources = row.lanes.flatMap((lane) => {
    const { times, eases } = curveOf(keyed.clip, lane);
    return [times, eases, keyed.keys.get(lane)];
  });
  return (
    <Painting
      width={scale.width}
      height={ROW_HEIGHT}
      from={[scale, palette, ...sources]}
      paint={(context) => paintMarks(context, marksOf(keyed, row.lanes, scale), palette)}
    />
  );
}
