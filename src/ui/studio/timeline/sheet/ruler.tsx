import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { setLoop } from '../../../../project/keys/clip-edits.ts';
import { type Range, rangeOf, SHORTEST_RANGE } from '../../../../project/playback/playback.ts';
import { startDrag, timeOf } from '../drag.ts';
import { dragEdit, shiftOf } from '../keys/key-drags.ts';
import { type Context, Painting } from '../painting.tsx';
import type { DopeSheet } from './dope-sheet.ts';

const HEIGHT = 30;

/** Puts the playhead under the pointer until it is let go. */
export function scrub(sheet: DopeSheet, press: PointerEvent): void {
  if (press.button !== 0) return;
  const before = sheet.studio.playhead.value;
  const move = (time: number, event: PointerEvent): void => sheet.goTo(sheet.snapToKeys(time, event));
  sheet.clock.isHeld.value = true;
  startDrag(sheet, press, {
    move,
    cancel: () => sheet.studio.seek(before),
    end() {
      sheet.clock.isHeld.value = false;
    },
  });
  move(timeOf(sheet, press), press);
}

/** The range that plays. Its ends can be dragged, and once it is less than the clip, so can the whole. */
function LoopRange({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const { studio } = sheet;
  const start = useComputed(() => rangeOf(studio.clip.value)[0]).value;
  const end = useComputed(() => rangeOf(studio.clip.value)[1]).value;
  const isSet = useComputed(() => studio.clip.value.loop !== undefined).value;
  const scale = sheet.axis.scale.value;
  const drag = (grabbed: number, rangeAt: (shift: number) => Range) => (press: PointerEvent) => {
    if (press.button !== 0) return;
    press.stopPropagation();
    dragEdit(sheet, press, 'change the loop range', ({ clip, keys }, seconds, event) => {
      const isAtEnd = Math.abs(grabbed + seconds - clip.duration) * scale.pixelsPerSecond < 5;
      const shift = isAtEnd ? clip.duration - grabbed : shiftOf(sheet, grabbed, seconds, event);
      return { clip: setLoop(clip, rangeAt(shift)), keys };
    });
  };
  const least = Math.max(1 / sheet.framesPerSecond.value, SHORTEST_RANGE);
  const [left, right] = [start, end].map((time) => Math.min(Math.max(scale.x(time), -20), scale.width + 20));
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Animate menu does the same from the keyboard.
    <div
      class="loop"
      data-set={isSet || undefined}
      title={
        isSet ? 'Loop range. Double-click to play the whole clip' : 'Drag an end to loop part of the clip'
      }
      style={{ left: `${left}px`, width: `${right - left}px` }}
      onPointerDown={isSet ? drag(start, (shift) => [start + shift, end + shift]) : undefined}
      onDblClick={() => studio.editClip('clear the loop range', (clip) => setLoop(clip, undefined))}
    >
      <div
        class="start"
        onPointerDown={drag(start, (shift) => [Math.max(Math.min(start + shift, end - least), 0), end])}
      />
      <div class="end" onPointerDown={drag(end, (shift) => [start, Math.max(end + shift, start + least)])} />
    </div>
  );
}

export function Ruler({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const [scale, ticks, palette] = [sheet.axis.scale.value, sheet.ticks.value, sheet.palette.value];
  const paint = (context: Context): void => {
    context.font = palette.font;
    context.fillStyle = palette.muted;
    for (const { time, label } of ticks) {
      const x = Math.round(scale.x(time));
      context.globalAlpha = label ? 0.7 : 0.45;
      context.fillRect(x, HEIGHT - (label ? 16 : 4), 1, HEIGHT);
      context.globalAlpha = 1;
      if (label) context.fillText(label, x + 5, HEIGHT - 7);
    }
  };
  return (
    <div class="lane scrubs" onPointerDown={(press) => scrub(sheet, press)}>
      <Painting width={scale.width} height={HEIGHT} from={[ticks, palette]} paint={paint} />
      <LoopRange sheet={sheet} />
    </div>
  );
}
