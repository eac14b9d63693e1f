import { batch } from '@preact/signals';
import { selectBetween } from '../../../../project/keys/key-selection.ts';
import { stepOn } from '../../../../project/music/time-grid.ts';
import { type Command, toggling } from '../../commands/command.ts';
import { ICONS } from '../icons.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

export function keyCommands(sheet: DopeSheet) {
  const { studio, editor, rows } = sheet;
  const { playhead, clip } = studio;
  const keying = { menu: 'Animate', section: 'key' } as const;
  const editing = { menu: 'Edit', section: 'keys', area: 'timeline' } as const;
  const onKeys = { ...editing, enabled: () => editor.hasKeys.value };
  const animating = (run: () => void) => (): void =>
    batch(() => {
      studio.setMode('animate');
      run();
    });
  const selectTo = (time: number): void =>
    editor.select(
      selectBetween(
        clip.value,
        rows.lanesInHand(),
        Math.min(time, playhead.value),
        Math.max(time, playhead.value),
      ),
    );

  return {
    keyPose: {
      ...keying,
      name: 'Key the pose',
      keys: ['k'],
      icon: ICONS.key,
      run: animating(() => studio.keyPose()),
    },
    keyJoints: {
      ...keying,
      name: 'Key the selected joints',
      keys: ['j'],
      enabled: () => studio.selection.value.length > 0,
      run: animating(() => studio.keyPose(studio.selection.value)),
    },
    autoKey: { ...keying, name: 'Auto-key', icon: ICONS.record, ...toggling(() => studio.autoKey) },
    selectAll: {
      ...editing,
      name: 'Select all keys',
      keys: ['Mod+a'],
      run: () => editor.select(selectBetween(clip.value, rows.summary.value.lanes, 0, Infinity)),
    },
    selectHere: {
      ...editing,
      name: 'Select keys at the playhead',
      keys: ['Enter'],
      run: () => selectTo(playhead.value),
    },
    selectOn: {
      ...onKeys,
      name: 'Select keys as far as the playhead',
      keys: ['Shift+Enter'],
      run() {
        const [start, end] = editor.span.value ?? [0, 0];
        selectTo(playhead.value < start ? end : start);
      },
    },
    cut: {
      ...onKeys,
      name: 'Cut keys',
      keys: ['Mod+x'],
      run() {
        editor.copy();
        editor.delete('cut keys');
      },
    },
    copy: { ...onKeys, name: 'Copy keys', keys: ['Mod+c'], run: () => editor.copy() },
    paste: {
      ...editing,
      name: 'Paste keys',
      keys: ['Mod+v'],
      enabled: () => editor.canPaste.value,
      run: () => editor.paste(),
    },
    delete: { ...onKeys, name: 'Delete keys', keys: ['Delete', 'Backspace'], run: () => editor.delete() },
    nudge: {
      ...onKeys,
      name: 'Move keys a step of the grid',
      unlisted: true,
      keys: ['Alt+ArrowLeft', 'Alt+ArrowRight'],
      repeats: true,
      run(key) {
        const [start] = editor.span.value ?? [0];
        const to = stepOn(sheet.grid.value, start, key?.endsWith('Left') ? -1 : 1);
        editor.commit('move keys', editor.moved(editor.keyed.value, to - start));
      },
    },
    stretch: {
      ...editing,
      name: 'Scale keys to end at the playhead',
      keys: ['Shift+s'],
      enabled() {
        const [start, end] = editor.span.value ?? [0, 0];
        return end > start && playhead.value > start;
      },
      run: () => editor.commit('scale keys', editor.stretched(editor.keyed.value, 1, playhead.value)),
    },
  } satisfies Record<string, Command>;
}
