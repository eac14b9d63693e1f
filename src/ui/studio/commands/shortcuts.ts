import { finishTyping } from '../../controls/finish-typing.ts';
import type { Studio } from '../studio.ts';
import { type Command, isEnabled } from './command.ts';

type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

/** Formats a key press as `Command.keys` does. Shift and AltGr are part of a digit or a sign, as some layouts need. */
export function keyOf({ key: typed, code, ctrlKey, metaKey, altKey, shiftKey }: Press): string {
  // A keyboard of another alphabet has the Latin letters printed beside its own.
  const key = /^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(typed) && /^Key.$/.test(code) ? code[3] : typed;
  const isSign = key.length === 1 && key !== ' ' && key.toLowerCase() === key.toUpperCase();
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toLowerCase() : key;
  const mod = (ctrlKey || metaKey) && !(isSign && altKey);
  return [mod && 'Mod', altKey && !isSign && 'Alt', shiftKey && !isSign && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

const KEY_TITLES: Record<string, string> = { ArrowLeft: '←', ArrowRight: '→', ArrowUp: '↑', ArrowDown: '↓' };

export function keyTitle(key: string): string {
  const mod = /Mac|iP/.test(navigator.platform) ? '⌘' : 'Ctrl';
  const title = (part: string): string =>
    part === 'Mod' ? mod : (KEY_TITLES[part] ?? (part.length === 1 ? part.toUpperCase() : part));
  return key
    .split(/\+(?=.)/)
    .map(title)
    .join('+');
}

/** Where the command's keys work, if not everywhere. */
export function scopeOf({ tool, area }: Command): string | undefined {
  return tool ? `with the ${tool} tool` : area && `in the ${area === 'outliner' ? 'list of joints' : area}`;
}

/** The command's name with its shortcut, for a tooltip. */
export function commandTitle({ name, keys }: Command): string {
  return keys?.length ? `${name} (${keyTitle(keys[0])})` : name;
}

const TYPED_IN =
  'textarea, [contenteditable], input:not([type=checkbox], [type=radio], [type=range], [type=color])';
const PRESSED = 'button, a, summary, input, select';

/** Whether the key belongs to the control that has the focus. */
function isTaken(target: Element, key: string): boolean {
  if (target.closest('dialog, [role=menu]')) return true;
  if (target.matches(TYPED_IN)) {
    // Once a field has committed its value, there is no typing left to undo: there is only the edit.
    const isUndo = /^Mod\+(Shift\+)?[yz]$/.test(key) && !target.matches('[data-typing]');
    return !isUndo && !['Mod+s', 'Mod+o', 'F1', 'F10'].includes(key);
  }
  if (target.matches('select:not([data-clicked])') && key.length === 1) return true;
  if (target.matches('input, select') && /^(Arrow|Home|End|Page)/.test(key)) return true;
  // After a click, Space should play rather than press the same button again.
  return (
    target.matches(PRESSED) && (key === 'Enter' || (key === 'Space' && !target.matches('[data-clicked]')))
  );
}

/** Gives a control the attribute for as long as it keeps the focus. */
function mark(control: Element | null, attribute: string): void {
  control?.setAttribute(attribute, '');
  control?.addEventListener('blur', () => control.removeAttribute(attribute), { once: true });
}

/** Runs commands from the keyboard until `signal` aborts. */
export function watchShortcuts(studio: Studio, signal: AbortSignal): void {
  const press = (event: KeyboardEvent): void => {
    const key = keyOf(event);
    const target = event.target as Element;
    if (key === 'Enter' || key === 'Escape') target.removeAttribute('data-typing');
    if (event.defaultPrevented || event.isComposing || isTaken(target, key)) return;
    const area = target.closest<HTMLElement>('[data-area]')?.dataset.area;
    const tool = studio.tool.value;
    const rank = (command: Command): number => (command.tool ? 2 : 0) + (command.area ? 1 : 0);
    const [command] = studio.commands
      .filter((one) => one.keys?.includes(key) && (one.area ?? area) === area && (one.tool ?? tool) === tool)
      .sort((a, b) => rank(b) - rank(a));
    if (!command) return;
    event.preventDefault();
    if (target.matches('[data-typing]')) finishTyping();
    if (isEnabled(command) && (command.repeats || !event.repeat)) command.run(key);
  };
  addEventListener(
    'pointerdown',
    ({ target }) => mark((target as Element).closest(PRESSED), 'data-clicked'),
    { signal },
  );
  addEventListener('input', ({ target }) => mark(target as Element, 'data-typing'), { signal });
  // A command that only reads, such as Copy or Save, must see the one before it done too.
  for (const type of ['pointerdown', 'click', 'keydown', 'beforeunload'])
    addEventListener(type, () => studio.deferred.finish(), { signal, capture: true });
  addEventListener('keydown', press, { signal });
}
