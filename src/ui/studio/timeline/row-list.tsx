import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Glyph } from '../../icon.tsx';
import { CommandButton } from '../command-button.tsx';
import { JointName } from '../joint-name.tsx';
import { ICONS } from './icons.ts';
import { RowKeys } from './row-keys.tsx';
import { rowPointer } from './row-pointer.ts';
import { ROW_HEIGHT, type SheetRow } from './rows.ts';
import type { Sheet } from './sheet.ts';
import { useSize } from './use-size.ts';

interface RowListProps {
  readonly sheet: Sheet;
}

function RowName({ sheet, row }: RowListProps & { readonly row: SheetRow }): JSX.Element {
  const { studio, rows } = sheet;
  const { joint, kind, name } = row;
  const choose = (event: MouseEvent): void => {
    if (joint !== undefined && (event.ctrlKey || event.metaKey)) studio.toggleSelected(joint);
    else rows.choose(joint, event.shiftKey);
  };
  const keyCamera = kind === 'camera' && studio.commands.find((command) => command.name === 'Key the camera');
  const isOpen = rows.opened.value.has(joint ?? -1);
  return (
    <div class="name">
      {kind === 'joint' && joint !== undefined && row.lanes.length > 0 && (
        <button
          type="button"
          class="twist"
          tabIndex={-1}
          aria-label={`Channels of ${name}`}
          aria-expanded={isOpen}
          onClick={() => rows.toggleOpen(joint)}
        >
          <Glyph path={isOpen ? 'M7 10l5 5 5-5' : 'M10 7l5 5-5 5'} />
        </button>
      )}
      <button type="button" class="title" tabIndex={-1} title={name} aria-label={name} onClick={choose}>
        <JointName text={name} />
      </button>
      {keyCamera && <CommandButton command={{ ...keyCamera, icon: ICONS.key }} />}
    </div>
  );
}

/** The rows that scroll. Only those in view exist. */
export function RowList({ sheet }: RowListProps): JSX.Element {
  const { studio } = sheet;
  const scroller = useRef<HTMLDivElement>(null);
  const first = useSignal(0);
  const { height } = useSize(scroller).value;
  const rows = sheet.rows.list.value;
  const showsKeys = sheet.view.value === 'keys';
  const selection = studio.selection.value;
  const active = studio.active.value;
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element || active === undefined || sheet.axis.isHeld.peek()) return;
    const top = ROW_HEIGHT * rows.findIndex(({ joint }) => joint === active);
    element.scrollTop = Math.min(Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight), top);
  }, [active, height]);

  const from = Math.max(Math.min(first.value, rows.length - Math.floor(height / ROW_HEIGHT)) - 1, 0);
  return (
    <div
      ref={scroller}
      class="rows"
      tabIndex={-1}
      onScroll={({ currentTarget }) => {
        first.value = Math.floor(currentTarget.scrollTop / ROW_HEIGHT);
      }}
    >
      <div
        style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${from * ROW_HEIGHT}px` }}
        {...(showsKeys && rowPointer(sheet, rows))}
      >
        {rows.slice(from, from + Math.ceil(height / ROW_HEIGHT) + 3).map((row) => (
          <div
            key={row.id}
            class={`line ${row.kind}`}
            data-selected={selection.includes(row.joint ?? -1) || undefined}
            data-empty={row.lanes.length === 0 || undefined}
          >
            <RowName sheet={sheet} row={row} />
            {showsKeys && (
              <div class="lane">
                <RowKeys sheet={sheet} row={row} />
              </div>
            )}
          </div>
        ))}
      </div>
    </div>
  );
}
