import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon } from '../../../controls/icon.tsx';
import { CommandButton } from '../../commands/command-button.tsx';
import { JointName } from '../../controls/joint-name.tsx';
import { useVisibleRows } from '../../controls/use-visible-rows.ts';
import { ICONS } from '../icons.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { RowKeys } from './row-keys.tsx';
import { rowPointer } from './row-pointer.ts';
import { ROW_HEIGHT, type SheetRow } from './rows.ts';

interface RowListProps {
  readonly sheet: DopeSheet;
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
          <Icon name={isOpen ? 'opened' : 'closed'} />
        </button>
      )}
      <button type="button" class="title" tabIndex={-1} title={name} aria-label={name} onClick={choose}>
        <JointName text={name} />
      </button>
      {keyCamera && <CommandButton command={{ ...keyCamera, icon: ICONS.key }} />}
    </div>
  );
}

/** The rows that scroll. */
export function RowList({ sheet }: RowListProps): JSX.Element {
  const { studio } = sheet;
  const scroller = useRef<HTMLDivElement>(null);

  const rows = sheet.rows.list.value;
  const showsKeys = sheet.view.value === 'keys';
  const selection = studio.selection.value;
  const active = studio.active.value;
  const rowToShow = (): number =>
    active === undefined || sheet.axis.isHeld.peek() ? -1 : rows.findIndex(({ joint }) => joint === active);
  const inSight = useVisibleRows(scroller, rows, { rowHeight: ROW_HEIGHT, spare: 3, active, rowToShow });

  return (
    <div ref={scroller} class="rows" tabIndex={-1} onScroll={inSight.onScroll}>
      <div style={inSight.style} {...(showsKeys && rowPointer(sheet, rows))}>
        {inSight.rows.map((row) => (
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
