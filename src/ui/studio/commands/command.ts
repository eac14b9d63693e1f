import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Tool } from '../../../project/editor-state.ts';

export const MENUS = [
  'File',
  'Edit',
  'Rig',
  'Pose',
  'Animate',
  'View',
  'Export',
  'Examples',
  'Help',
] as const;

/** A row of the one table that feeds the menus, the shortcuts and the help. */
export interface Command {
  /** Unique. */
  readonly name: string;
  /** Its heading in the help. */
  readonly menu: (typeof MENUS)[number];
  /** A menu draws a line where this changes. */
  readonly section?: string;
  /** Only a shortcut: the menu leaves it out. */
  readonly unlisted?: boolean;
  /** Such as `'s'`, `'['`, `'Space'`, `'Delete'`, `'Shift+ArrowLeft'` or `'Mod+Shift+z'`. Mod is Ctrl, or Command. */
  readonly keys?: readonly string[];
  /** Its keys work only while the focus is in this part of the page, and there they come first. */
  readonly area?: 'viewport' | 'timeline' | 'outliner';
  /** Its keys work only with this tool, and then they come before others. */
  readonly tool?: Tool;
  /** Holding the key runs it again and again, and a double click on its button twice. */
  readonly repeats?: boolean;
  /** The path of a 24 by 24 line drawing. */
  readonly icon?: string;
  readonly enabled?: () => boolean;
  readonly checked?: () => boolean;
  /** `key` is the one of `keys` that was pressed. */
  readonly run: (key?: string) => unknown;
}

/** One of the studio's large parts. */
export interface Feature {
  readonly commands: readonly Command[];
  readonly View: () => JSX.Element;
}

export const isEnabled = (command: Command): boolean => command.enabled?.() ?? true;

/** The part of a command that switches something on and off. It is disabled while there is nothing to switch. */
export function toggling(
  state: () => Signal<boolean> | undefined,
): Pick<Command, 'enabled' | 'checked' | 'run'> {
  return {
    enabled: () => state() !== undefined,
    checked: () => state()?.value ?? false,
    run() {
      const chosen = state();
      if (chosen) chosen.value = !chosen.value;
    },
  };
}
