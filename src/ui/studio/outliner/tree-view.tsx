import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { jointTitle } from '../../../project/names.ts';
import { renameJoint } from '../../../project/rigging/rest-edits.ts';
import { Glyph, Icon } from '../../controls/icon.tsx';
import { JointName } from '../controls/joint-name.tsx';
import { useVisibleRows } from '../controls/use-visible-rows.ts';
import { TextField } from '../fields/text-field.tsx';
import { RIG_ICONS } from '../rigging/rig-commands.ts';
import type { Tree } from './tree.ts';
import { ROW_HEIGHT, useRowDrag } from './use-row-drag.ts';

export function TreeView({ tree }: { readonly tree: Tree }): JSX.Element {
  const { studio } = tree;
  const list = useRef<HTMLDivElement>(null);

  const { target, onPointerDown } = useRowDrag(tree, list);
  const parts = useComputed(() => studio.project.value.parts);
  const carriers = useComputed(() => new Set(parts.value.map(({ joint }) => joint))).value;
  const rows = tree.rows.value;
  const active = studio.active.value;
  const selected = new Set(studio.selection.value);
  const {
    rows: shown,
    style,
    onScroll,
  } = useVisibleRows(list, rows, {
    rowHeight: ROW_HEIGHT,
    spare: 12,
    active,
    rowToShow: () => tree.rowOf(active),
  });
  const deepest = Math.max(...shown.map(({ depth }) => depth), 1);

  return (
    <div
      ref={list}
      class={`tree ${target === -1 ? 'target' : ''}`}
      role="tree"
      tabIndex={0}
      aria-label="Joints"
      aria-multiselectable
      aria-activedescendant={active === undefined ? undefined : `joint-${active}`}
      onScroll={onScroll}
      onPointerDown={onPointerDown}
      onKeyDown={(event) => event.target === list.current && tree.press(event) && event.preventDefault()}
    >
      <div style={style}>
        {shown.map(({ joint, name, depth, isOpen }) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its active row.
          <div
            key={joint}
            id={`joint-${joint}`}
            class={joint === target ? 'target' : joint === active ? 'active' : undefined}
            style={{ paddingLeft: `min(${12 * depth}px, ${depth / deepest} * (100cqw - 140px))` }}
            role="treeitem"
            title={name}
            aria-label={jointTitle(tree.joints.value, joint)}
            aria-level={depth + 1}
            aria-expanded={isOpen}
            aria-selected={selected.has(joint)}
            onDblClick={({ target: clicked }) => {
              if (!(clicked as Element).closest('button')) tree.renaming.value = joint;
            }}
          >
            <button
              type="button"
              class="twist"
              data-repeats
              tabIndex={-1}
              aria-label={isOpen ? 'Collapse' : 'Expand'}
              disabled={isOpen === undefined}
              onClick={() => tree.setOpen(joint, !isOpen)}
            >
              <Icon name={isOpen ? 'opened' : 'closed'} />
            </button>
            <Glyph path={carriers.has(joint) ? RIG_ICONS.Box : RIG_ICONS.joint} />
            {tree.renaming.value === joint ? (
              <TextField
                label="New name"
                value={name}
                onChange={(typed) => studio.edit('rename', (project) => renameJoint(project, joint, typed))}
                onDone={(isByKey) => {
                  tree.renaming.value = undefined;
                  if (isByKey) list.current?.focus();
                }}
              />
            ) : (
              <JointName text={jointTitle(tree.joints.value, joint)} />
            )}
            <span class="number">{joint}</span>
          </div>
        ))}
        {rows.length === 0 && (
          <p class="note">
            Drop OBJ parts, a folder, or a glTF or FBX model anywhere on the page, or add a shape above.
          </p>
        )}
      </div>
    </div>
  );
}
