import { type Command, toggling } from '../../commands/command.ts';
import { ICONS } from '../icons.ts';
import type { DopeSheet } from '../sheet/dope-sheet.ts';

export function viewCommands(sheet: DopeSheet) {
  const { studio, axis, rows, view } = sheet;
  const viewing = { menu: 'View', section: 'timeline', area: 'timeline' } as const;
  return {
    curves: {
      ...viewing,
      name: 'Keys as curves',
      area: undefined,
      keys: ['g'],
      checked: () => view.value === 'curves',
      run() {
        view.value = view.value === 'keys' ? 'curves' : 'keys';
      },
    },
    fit: { ...viewing, name: 'Show the whole clip', keys: ['f'], icon: ICONS.fit, run: () => axis.fit() },
    zoom: {
      ...viewing,
      name: 'Zoom the timeline',
      unlisted: true,
      keys: ['+', '-', '='],
      repeats: true,
      run(key) {
        const { start, end } = axis.scale.value;
        axis.zoom(key === '-' ? 1 / 1.5 : 1.5, Math.min(Math.max(studio.playhead.value, start), end));
      },
    },
    row: {
      ...viewing,
      name: 'Select the row above or below',
      unlisted: true,
      keys: ['ArrowUp', 'ArrowDown', 'Shift+ArrowUp', 'Shift+ArrowDown'],
      repeats: true,
      run: (key = '') => rows.step(key.endsWith('Up') ? -1 : 1, key.startsWith('Shift')),
    },
    snap: {
      name: 'Snap to the grid',
      menu: 'Animate',
      section: 'key',
      icon: ICONS.snap,
      ...toggling(() => sheet.snaps),
    },
  } satisfies Record<string, Command>;
}
