import { combine, keysBetween, NO_KEYS, selectionOf } from '../../../../project/keys/key-selection.ts';
import { aimHandles, raiseKeys } from '../../../../project/keys/traces.ts';
import { timeTitle } from '../../../../project/music/time-grid.ts';
import { dragBox, dragEdit, pressKeys, shiftOf } from '../keys/key-drags.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { type Handle, handlesOf, keyValue, type Line, type Plot } from './plot.ts';

/** Pixels within which a key or a handle can be grabbed. */
const HIT_RADIUS = 8;

type Hit = Pick<Handle, 'line' | 'key' | 'x' | 'y'> & Partial<Handle>;

const cornerOf = (event: Event): DOMRect => (event.currentTarget as Element).getBoundingClientRect();

function keysAcross(line: Line, start: number, end: number): number[] {
  const [first, after] = keysBetween(line.curve, start, end);
  return Array.from({ length: after - first }, (_, n) => first + n);
}

/** The key or handle nearest to the pointer. */
export function hitOf(plot: Plot, event: MouseEvent): Hit | undefined {
  const { lines, scale, values } = plot;
  const { left, top } = cornerOf(event);
  const [x, y] = [event.clientX - left, event.clientY - top];
  const keys = lines.flatMap((line) =>
    keysAcross(line, scale.time(x - HIT_RADIUS), scale.time(x + HIT_RADIUS)).map((key) => ({
      line,
      key,
      x: scale.x(line.curve.times[key]),
      y: values.y(keyValue(line, key)),
    })),
  );
  const distance = (hit: Hit): number => Math.hypot(hit.x - x, hit.y - y);
  // Of lines that meet, the one painted last is the one that the user sees.
  return [...keys.reverse(), ...handlesOf(plot).reverse()]
    .filter((hit) => distance(hit) <= HIT_RADIUS)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** Both handles turn together, unless Alt is held. */
function dragHandle(
  sheet: DopeSheet,
  press: PointerEvent,
  { scale, values }: Plot,
  { line, key, side }: Handle,
): void {
  const { left, top } = cornerOf(press);
  const way = side === 'in' ? -1 : 1;
  dragEdit(sheet, press, 'turn a handle', ({ clip, keys }, _, { clientX, clientY, altKey }) => {
    const pixels =
      way * Math.max(way * (clientX - left - sheet.axis.scale.value.x(line.curve.times[key])), 2);
    const slope = (values.value(clientY - top) - keyValue(line, key)) / (pixels / scale.pixelsPerSecond);
    return { clip: aimHandles(clip, line.trace, key, altKey ? [side] : ['in', 'out'], slope), keys };
  });
}

/** With Shift held, keys go only the way in which the pointer has gone further. */
function dragKeys(sheet: DopeSheet, press: PointerEvent, { lines, values }: Plot, { line, key }: Hit): void {
  const { editor, studio } = sheet;
  const { trace, curve } = line;
  const isShown = ([lane]: readonly [number, unknown]): boolean =>
    lines.some((one) => one.trace.lane === lane);
  editor.select(selectionOf([...editor.keyed.value.keys].filter(isShown)));
  const click = pressKeys(sheet, press, new Map([[trace.lane, Uint32Array.of(key)]]));
  const time = curve.times[key];
  dragEdit(
    sheet,
    press,
    'move keys',
    (from, seconds, event) => {
      const [across, up] = [event.clientX - press.clientX, press.clientY - event.clientY];
      const isSideways = Math.abs(across) > Math.abs(up);
      const isStill = Math.abs(across) < 3 || (event.shiftKey && !isSideways);
      const shift = isStill ? 0 : shiftOf(sheet, time, seconds, event);
      const rise = event.shiftKey && isSideways ? 0 : up / values.pixelsPerUnit;
      const value = Number((keyValue(line, key) + rise).toPrecision(4));
      studio.notices.say(`${trace.group} ${trace.name}: ${value} at ${timeTitle(time + shift)} s`);
      return editor.moved(raiseKeys(from, trace, rise), shift);
    },
    click,
  );
}

export function pressPlot(sheet: DopeSheet, press: PointerEvent, plot: Plot): void {
  if (press.button !== 0) return;
  const hit = hitOf(plot, press);
  if (hit?.side) dragHandle(sheet, press, plot, hit as Handle);
  else if (hit) dragKeys(sheet, press, plot, hit);
  else {
    const corner = cornerOf(press);
    dragBox(sheet, press, (start, end, top, bottom) =>
      plot.lines.reduce((found, line) => {
        const boxed = keysAcross(line, start, end).filter((key) => {
          const y = corner.top + plot.values.y(keyValue(line, key));
          return y >= top && y <= bottom;
        });
        return combine(found, selectionOf([[line.trace.lane, new Uint32Array(boxed)]]), 'add');
      }, NO_KEYS),
    );
  }
}
