import type { JSX } from 'preact';
import { type Command, MENUS } from '../commands/command.ts';
import { keyTitle, scopeOf } from '../commands/shortcuts.ts';
import { Dialog } from '../controls/dialog.tsx';
import type { Studio } from '../studio.ts';

/** A long run of keys, such as the digits, shows its ends. */
function keysTitle(keys: readonly string[]): string {
  const titles = keys.map(keyTitle);
  return titles.length > 4 ? `${titles[0]} … ${titles.at(-1)}` : titles.join('  ');
}

export function HelpDialog({ studio }: { readonly studio: Studio }): JSX.Element {
  const keyed = studio.commands.filter(({ keys }) => keys?.length);
  const headingOf = (command: Command): string => scopeOf(command) ?? command.menu;
  const used = new Set(keyed.map(headingOf));
  const headings = [...new Set([...MENUS, ...used])].filter((heading) => used.has(heading));

  return (
    <Dialog title="Keyboard shortcuts" class="help" onClose={studio.closeDialog}>
      <div class="groups">
        <div class="columns">
          {headings.map((heading) => (
            <section key={heading}>
              <h3 class="caption">{heading}</h3>
              {keyed
                .filter((command) => headingOf(command) === heading)
                .map(({ name, keys = [] }) => (
                  <p key={name}>
                    {name}
                    <kbd>{keysTitle(keys)}</kbd>
                  </p>
                ))}
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
