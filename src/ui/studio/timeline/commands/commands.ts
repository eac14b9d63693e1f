import type { DopeSheet } from '../sheet/dope-sheet.ts';
import { clipCommands } from './clip-commands.ts';
import { keyCommands } from './key-commands.ts';
import { transportCommands } from './transport-commands.ts';
import { viewCommands } from './view-commands.ts';

export function timelineCommands(sheet: DopeSheet) {
  return {
    ...transportCommands(sheet),
    ...keyCommands(sheet),
    ...clipCommands(sheet),
    ...viewCommands(sheet),
  };
}

/** What each part of the toolbar is given. */
export interface BarProps {
  readonly sheet: DopeSheet;
  readonly commands: ReturnType<typeof timelineCommands>;
}
