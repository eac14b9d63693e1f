import './refusal.css';

/** Milliseconds. */
const SHOWN_TIME = 5000;
/** CSS pixels kept clear of the field, and of the window's edges. */
const GAP = 4;

/**
 * Says beside a field why what was typed in it was not taken as it stood. The status bar would not do, since a dialog
 * covers it. The note goes at the next key or press.
 */
export function showRefusal(field: HTMLElement, reason: string): void {
  const note = document.createElement('div');
  note.className = 'refusal';
  note.popover = 'manual';
  note.setAttribute('role', 'alert');
  note.textContent = reason;
  // Outside a modal dialog, it would be hidden from screen readers.
  (field.closest('dialog') ?? document.body).append(note);
  note.showPopover();

  const { left, top, bottom } = field.getBoundingClientRect();
  const { width, height } = note.getBoundingClientRect();
  const fitsBelow = bottom + height + 2 * GAP <= innerHeight;
  note.style.left = `${Math.max(Math.min(left, innerWidth - width - GAP), GAP)}px`;
  note.style.top = `${fitsBelow ? bottom + GAP : top - height - GAP}px`;

  const shown = new AbortController();
  const hide = (): void => {
    shown.abort();
    note.remove();
  };
  setTimeout(hide, SHOWN_TIME);
  for (const type of ['keydown', 'pointerdown', 'wheel'])
    addEventListener(type, hide, { signal: shown.signal, capture: true, passive: true });
}
