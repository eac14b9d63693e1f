import type { JSX } from 'preact';
import { Glyph } from '../../controls/icon.tsx';
import { type Command, isEnabled } from './command.ts';
import { commandTitle } from './shortcuts.ts';

interface CommandButtonProps {
  readonly command: Command;
  /** Shown beside the icon. A command with no icon shows its name unless this is given. */
  readonly text?: string;
}

export function CommandButton({ command, text }: CommandButtonProps): JSX.Element {
  const { name, icon } = command;
  const shown = text ?? (icon ? undefined : name);
  return (
    <button
      type="button"
      class={shown ? undefined : 'icon-only'}
      title={commandTitle(command)}
      aria-label={shown ? undefined : name}
      aria-pressed={command.checked?.()}
      data-repeats={command.repeats}
      disabled={!isEnabled(command)}
      onClick={() => command.run()}
    >
      {icon && <Glyph path={icon} />}
      {shown}
    </button>
  );
}
