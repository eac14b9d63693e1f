import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Command, isEnabled, MENUS } from '../commands/command.ts';
import { keyTitle, scopeOf } from '../commands/shortcuts.ts';

interface ItemProps {
  readonly command: Command;
  readonly onChoose: (command: Command) => void;
}

function Item({ command, onChoose }: ItemProps): JSX.Element {
  const checked = command.checked?.();
  const enabled = isEnabled(command);
  const role =
    checked === undefined
      ? { role: 'menuitem' as const }
      : { role: 'menuitemcheckbox' as const, 'aria-checked': checked };
  return (
    <button
      type="button"
      {...role}
      aria-label={command.name}
      tabIndex={-1}
      aria-disabled={!enabled}
      onPointerMove={(event) => event.currentTarget.focus()}
      onClick={() => enabled && onChoose(command)}
    >
      {command.name}
      {command.keys?.[0] && (
        <kbd>
          {keyTitle(command.keys[0])} {scopeOf(command)}
        </kbd>
      )}
    </button>
  );
}

/** A menu for each heading of the command table. Arrow keys move through them, and Escape closes. */
export function MenuBar({ commands }: { readonly commands: readonly Command[] }): JSX.Element {
  const [open, setOpen] = useState<number>();
  const bar = useRef<HTMLDivElement>(null);
  const cameFrom = useRef<HTMLElement | null>(null);
  const listed = commands.filter(({ unlisted }) => !unlisted);
  const menus = MENUS.filter((menu) => listed.some((command) => command.menu === menu));
  const all = (selector: string): HTMLElement[] => [
    ...(bar.current?.querySelectorAll<HTMLElement>(selector) ?? []),
  ];
  useLayoutEffect(() => all('[role=menu]')[0]?.focus(), [open]);

  const close = (): void => {
    (cameFrom.current ?? all('[aria-expanded=true]')[0])?.focus({ preventScroll: true });
    setOpen(undefined);
  };
  const choose = (command: Command): void => {
    close();
    // Left on the bar, the focus would take the next Space to open the menu again.
    all(':focus')[0]?.blur();
    command.run();
  };
  const press = (event: KeyboardEvent, index: number): void => {
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const items = all('[role=menu] button');
    if (across) {
      const next = (index + across + menus.length) % menus.length;
      all('[aria-haspopup]')[next].focus();
      if (open !== undefined) setOpen(next);
    } else if (down && open === undefined) setOpen(index);
    else if (down) {
      const at = items.indexOf(event.target as HTMLElement);
      items.at(at < 0 && down < 0 ? -1 : (at + down) % items.length)?.focus();
    } else if (event.key === 'Escape' && open !== undefined) close();
    else return;
    event.preventDefault();
  };
  const isOutside = (element: EventTarget | null): boolean => !bar.current?.contains(element as Node | null);

  return (
    <div
      ref={bar}
      class="menu-bar"
      role="menubar"
      onFocusIn={({ relatedTarget }) => {
        if (isOutside(relatedTarget)) cameFrom.current = relatedTarget as HTMLElement | null;
      }}
      onFocusOut={({ relatedTarget }) => isOutside(relatedTarget) && setOpen(undefined)}
    >
      {menus.map((menu, index) => {
        const items = listed.filter((command) => command.menu === menu);
        const sections = [...new Set(items.map(({ section }) => section))];
        const show = (event: Event, shown: number | undefined): void => {
          // The open menu has the focus, and would close the bar by taking it along.
          (event.currentTarget as HTMLElement).focus();
          setOpen(shown);
        };
        return (
          <div key={menu} role="none" onKeyDown={(event) => press(event, index)}>
            <button
              type="button"
              role="menuitem"
              tabIndex={index === 0 ? 0 : -1}
              aria-haspopup="menu"
              aria-expanded={open === index}
              onMouseDown={(event) => event.preventDefault()}
              onClick={(event) => (open === index ? close() : show(event, index))}
              // A finger enters as it presses, and its click would then close the menu that entering had opened.
              onPointerEnter={(event) =>
                event.pointerType === 'mouse' && open !== undefined && open !== index && show(event, index)
              }
            >
              {menu}
            </button>
            {open === index && (
              <div class="menu" role="menu" aria-label={menu} tabIndex={-1}>
                {sections.flatMap((section, n) => [
                  n > 0 && <hr key={`before ${section}`} />,
                  ...items
                    .filter((command) => command.section === section)
                    .map((command) => <Item key={command.name} command={command} onChoose={choose} />),
                ])}
              </div>
            )}
          </div>
        );
      })}
    </div>
  );
}
