import type { JSX } from 'preact';
import { startDrag } from '../drag.ts';
import type { DopeSheet } from './dope-sheet.ts';

/** Where the view lies in the clip and its music. */
export function ScrollBar({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const { axis, music, player } = sheet;
  const { start, end, width } = axis.scale.value;
  const musicEnd = (music.value?.start ?? 0) + (player.sound.value?.duration ?? 0);
  const total = Math.max(sheet.duration.value * 1.05, musicEnd, end);
  const drag = (press: PointerEvent): void => {
    if (press.button !== 0) return;
    const length = end - start;
    const { left } = (press.currentTarget as Element).getBoundingClientRect();
    const isOnThumb = press.target !== press.currentTarget;
    const first = isOnThumb ? start : ((press.clientX - left) / width) * total - length / 2;
    const move = (_: number, { clientX }: PointerEvent): void =>
      axis.show(Math.min(first + ((clientX - press.clientX) / width) * total, total - length), length);
    startDrag(sheet, press, { move, cancel: () => axis.show(start, length), staysPut: true });
    if (!isOnThumb) move(0, press);
  };
  const from = Math.max(start, 0);
  return (
    <div class="line scroll">
      <div class="name" />
      <div class="lane" onPointerDown={drag}>
        <div style={{ left: `${(100 * from) / total}%`, width: `${(100 * (end - from)) / total}%` }} />
      </div>
    </div>
  );
}
