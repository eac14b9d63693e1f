import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { renameJoint } from '../../../project/rest-edits.ts';
import { Glyph } from '../../icon.tsx';
import { TextField } from '../fields/text-field.tsx';
import { JointName } from '../joint-name.tsx';
import { RIG_ICONS } from '../rig-commands.ts';
import type { Tree } from './tree.ts';
import { ROW_HEIGHT, useRowDrag } from './use-row-drag.ts';

/** Only the rows in sight are drawn, so that thousands of joints cost no more than dozens. */
export function TreeView({ tree }: { readonly tree: Tree }): JSX.Element {
  const { studio } = tree;
  const list = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState(0);
  const { target, onPointerDown } = useRowDrag(tree, list);
  const parts = useComputed(() => studio.project.value.parts);
  const carriers = useComputed(() => new Set(parts.value.map(({ joint }) => joint))).value;
  const rows = tree.rows.value;
  const active = studio.active.value;
  const selected = new Set(studio.selection.value);
  const shown = rows.slice(first, first + Math.ceil(screen.height / ROW_HEIGHT));
  const deepest = Math.max(...shown.map(({ depth }) => depth), 1);

  useLayoutEffect(() => {
    const element = list.current;
    const top = tree.rowOf(active) * ROW_HEIGHT;
    if (!element || top < 0) return;
    element.scrollTop = Math.min(Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight), top);
  }, [active]);

  return (
    <div
      ref={list}
      class={`tree ${target === -1 ? 'target' : ''}`}
      role="tree"
      tabIndex={0}
      aria-label="Joints"
      aria-multiselectable
      aria-activedescendant={active === undefined ? undefined : `joint-${active}`}
      onScroll={({ currentTarget }) => setFirst(Math.floor(currentTarget.scrollTop / ROW_HEIGHT))}
      onPointerDown={onPointerDown}
      onKeyDown={(event) => event.target === list.current && tree.press(event) && event.preventDefault()}
    >
      <div style={{ height: `${(rows.length + 1) * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {shown.map(({ joint, name, depth, isOpen }) => (
          // biome-ignore lint/a11y/useFocusableInteractive: the tree keeps the focus, and names its active row.
          <div
            key={joint}
            id={`joint-${joint}`}
            class={joint === target ? 'target' : joint === active ? 'active' : undefined}
            style={{ paddingLeft: `${depth * Math.min(12, 84 / deepest)}px` }}
            role="treeitem"
            title={name}
            aria-label={name || `Joint ${joint}`}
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
              tabIndex={-1}
              aria-label={isOpen ? 'Collapse' : 'Expand'}
              disabled={isOpen === undefined}
              onClick={() => tree.setOpen(joint, !isOpen)}
            >
              <Glyph path={isOpen ? 'M7 10l5 5 5-5' : 'M10 7l5 5-5 5'} />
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
              <JointName text={name || `Joint ${joint}`} />
            )}
            <span class="number">{joint}</span>
          </div>
        ))}
        {rows.length === 0 && (
          <p class="note">
            Drop OBJ parts, a folder or a glTF model anywhere on the page, or add a shape above.
          </p>
        )}
      </div>
    </div>
  );
}
