import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { type Context, Painting } from '../painting.tsx';
import type { DopeSheet } from './dope-sheet.ts';

/** What lies behind the rows: the grid, one pixel high and stretched, and a shade outside the clip. */
export function GridBackground({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const [scale, ticks, palette] = [sheet.axis.scale.value, sheet.ticks.value, sheet.palette.value];
  const duration = sheet.duration.value;
  const paint = (context: Context): void => {
    const [left, right] = [0, duration].map((time) =>
      Math.min(Math.max(Math.round(scale.x(time)), 0), scale.width),
    );
    context.fillStyle = palette.sunken;
    context.fillRect(left, 0, right - left, 2);
    context.fillStyle = palette.line;
    for (const { time, label } of ticks) {
      context.globalAlpha = label ? 0.9 : 0.3;
      context.fillRect(Math.round(scale.x(time)), 0, 1, 2);
    }
  };
  return (
    <div class="backing">
      <Painting width={scale.width} height={1} from={[ticks, palette, duration]} paint={paint} />
    </div>
  );
}

/** Moves by its own style alone, so that playing and scrubbing render and repaint nothing else. */
export function Playhead({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const line = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const x = Math.round(sheet.axis.scale.value.x(sheet.studio.playhead.value));
        (line.current as HTMLElement).style.transform = `translateX(${x}px)`;
      }),
    [],
  );
  return <div ref={line} class="playhead" data-resting={sheet.studio.mode.value === 'rig' || undefined} />;
}

export function SelectionBox({ sheet }: { readonly sheet: DopeSheet }): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const box = sheet.box.value;
  const origin = box && frame.current?.getBoundingClientRect();
  const place = origin && {
    translate: `${box.left - origin.left}px ${box.top - origin.top}px`,
    width: `${Math.abs(box.width)}px`,
    height: `${Math.abs(box.height)}px`,
  };
  return <div ref={frame}>{place && <div class="box" style={place} />}</div>;
}
