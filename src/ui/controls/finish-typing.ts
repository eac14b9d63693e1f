/** Makes the field that has the focus commit what was typed, as it does when it is left. It keeps the focus. */
export function finishTyping(): void {
  const field = document.activeElement;
  if (!(field instanceof HTMLInputElement)) return;
  field.blur();
  field.focus({ preventScroll: true });
}

/** Call it before anything that saves on these events listens to them, so that what was typed is saved too. */
export function finishTypingOnLeaving(): void {
  addEventListener('beforeunload', finishTyping, { capture: true });
  addEventListener('visibilitychange', () => document.hidden && finishTyping(), { capture: true });
}
