import type { JSX } from 'preact';
import { type Command, MENUS } from '../command.ts';
import { Dialog } from '../dialog.tsx';
import { keyTitle } from '../shortcuts.ts';
import type { Studio } from '../studio.ts';

/** A long run of keys, such as the digits, shows its ends. */
function keysTitle(keys: readonly string[]): string {
  const titles = keys.map(keyTitle);
  return titles.length > 4 ? `${titles[0]} … ${titles.at(-1)}` : titles.join('  ');
}

function scopeOf({ tool, area }: Command): string {
  return tool ? ` with the ${tool} tool` : area ? ` in the ${area}` : '';
}

export function HelpDialog({ studio }: { readonly studio: Studio }): JSX.Element {
  const keyed = studio.commands.filter(({ keys }) => keys?.length);
  const close = (): void => {
    studio.dialog.value = undefined;
  };
  return (
    <Dialog title="Keyboard shortcuts" class="help" onClose={close}>
      <div class="groups">
        <div class="columns">
          {MENUS.filter((menu) => keyed.some((command) => command.menu === menu)).map((menu) => (
            <section key={menu}>
              <h3 class="caption">{menu}</h3>
              {keyed
                .filter((command) => command.menu === menu)
                .map((command) => (
                  <p key={command.name}>
                    <span>
                      {command.name}
                      <span class="note">{scopeOf(command)}</span>
                    </span>
                    <kbd>{keysTitle(command.keys ?? [])}</kbd>
                  </p>
                ))}
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
