import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { NO_KEYS } from '../../../../project/keys/key-selection.ts';
import { Segments } from '../../../controls/segments.tsx';
import type { Command } from '../../commands/command.ts';
import { CommandButton } from '../../commands/command-button.tsx';
import { useSize } from '../../controls/use-size.ts';
import { CurveView } from '../curves/curve-view.tsx';
import { startDrag, timeOf } from '../drag.ts';
import { MusicRow } from '../music/music-row.tsx';
import { RowList } from '../rows/row-list.tsx';
import { SummaryRow } from '../rows/summary-row.tsx';
import type { DopeSheet } from './dope-sheet.ts';
import { GridBackground, Playhead, SelectionBox } from './overlays.tsx';
import { Ruler } from './ruler.tsx';
import { ScrollBar } from './scroll-bar.tsx';

interface SheetViewProps {
  readonly sheet: DopeSheet;
  readonly fit: Command;
}

/** The wheel scrolls the rows. With Ctrl, in a pinch, or where there are no rows, it zooms; sideways it pans. */
function turnWheel(sheet: DopeSheet, event: WheelEvent): void {
  const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : 32;
  const isZoom = event.ctrlKey || event.metaKey;
  if (!isZoom && (event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY))) {
    sheet.axis.pan(unit * (event.deltaX || event.deltaY));
  } else if (isZoom || !(event.target as Element).closest('.rows')) {
    const turn = Math.min(Math.max(unit * event.deltaY * (isZoom ? 4 : 1), -120), 120);
    sheet.axis.zoom(2 ** (-turn / 300), Math.max(timeOf(sheet, event), sheet.axis.scale.value.start));
  } else return;
  event.preventDefault();
}

function panByMiddleButton(sheet: DopeSheet, press: PointerEvent): void {
  if (press.button !== 1) return;
  press.preventDefault();
  const { start, end, pixelsPerSecond } = sheet.axis.scale.value;
  startDrag(sheet, press, {
    move: (_, { clientX }) =>
      sheet.axis.show(start - (clientX - press.clientX) / pixelsPerSecond, end - start),
    staysPut: true,
  });
}

const isOwnControl = (press: Event): boolean =>
  (press.target as Element).closest('.ruler .name, .legend') !== null;

/** The ruler, the music, and the keys as rows or as curves. */
export function SheetView({ sheet, fit }: SheetViewProps): JSX.Element {
  const front = useRef<HTMLDivElement>(null);
  const size = useSize(front);
  useLayoutEffect(
    () =>
      size.subscribe(({ width }) => {
        sheet.axis.width.value = width;
      }),
    [],
  );
  const view = sheet.view.value;
  return (
    <div
      class={`sheet shows-${view}`}
      role="application"
      aria-label="Dope sheet"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the timeline's shortcuts work while it has the focus.
      tabIndex={0}
      onWheel={(event) => turnWheel(sheet, event)}
      onPointerDown={(press) => panByMiddleButton(sheet, press)}
      // A field commits what was typed when it loses the focus, and that must come before the drag.
      onPointerDownCapture={(press) =>
        isOwnControl(press) || press.currentTarget.focus({ focusVisible: false })
      }
      // A row's button may scroll out of existence, and must not take the focus with it.
      onMouseDown={(press) => isOwnControl(press) || press.preventDefault()}
      onKeyDown={({ key }) => key === 'Escape' && sheet.editor.select(NO_KEYS)}
    >
      <GridBackground sheet={sheet} />
      <div class="line ruler">
        <div class="name">
          <Segments
            label="Show keys as"
            options={{ keys: 'Keys', curves: 'Curves' }}
            value={view}
            onChoose={(chosen) => {
              sheet.view.value = chosen;
            }}
          />
          <CommandButton command={fit} />
        </div>
        <Ruler sheet={sheet} />
      </div>
      <MusicRow sheet={sheet} />
      {view === 'keys' && <SummaryRow sheet={sheet} />}
      <div class="sheet-body">
        <RowList sheet={sheet} />
        {view === 'curves' && <CurveView sheet={sheet} />}
      </div>
      <ScrollBar sheet={sheet} />
      <div ref={front} class="front">
        <SelectionBox sheet={sheet} />
        <Playhead sheet={sheet} />
      </div>
    </div>
  );
}
