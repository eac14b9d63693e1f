const BUTTON = 'button, a';
const CONTROL = `${BUTTON}, input, select, label, summary`;
/** The usual longest time between the presses of a double click, in milliseconds. */
const INTERVAL = 500;
/** How many pixels apart they may be. */
const [MOUSE_SLIP, FINGER_SLIP] = [5, 24];

const closest = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null;

function ignore(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

function follows(press: PointerEvent, before: PointerEvent): boolean {
  const distance = Math.hypot(press.clientX - before.clientX, press.clientY - before.clientY);
  const slip = press.pointerType === 'mouse' ? MOUSE_SLIP : FINGER_SLIP;
  return press.timeStamp - before.timeStamp < INTERVAL && distance <= slip && press.button === before.button;
}

/**
 * Makes a double click on a button, or Enter held on it, act once, unless the button has `data-repeats`. The second
 * click does not reach what the first has put under the pointer either: another button, or the view behind a menu.
 */
export function guardDoubleClicks(): void {
  /** `firstButton` is the one that the first press of a run fell on, if any. */
  let last: { press: PointerEvent; firstButton: Element | null; isSecond: boolean } | undefined;
  const listen = <Type extends keyof WindowEventMap>(
    type: Type,
    hear: (event: WindowEventMap[Type]) => void,
  ): void => addEventListener(type, hear, { capture: true });

  // A pointer's press comes before the browser has counted it as a click, so it is judged by its time and place.
  listen('pointerdown', (press) => {
    const before = last && follows(press, last.press) ? last : undefined;
    last = { press, firstButton: before ? before.firstButton : closest(press, BUTTON), isSecond: !!before };
    if (before?.firstButton && !closest(press, CONTROL)) ignore(press);
  });
  /** The button of the last click that counted as a first, if any. */
  let counted: Element | null = null;
  for (const type of ['mousedown', 'click', 'dblclick'] as const) {
    listen(type, (event) => {
      // The count follows the user's own settings, but not every browser counts taps. A key's click has none.
      const isSecondTap = event.detail > 0 && last?.isSecond && last.press.pointerType !== 'mouse';
      const button = closest(event, BUTTON);
      if (event.detail < 2 && !isSecondTap) {
        if (type === 'click') counted = button;
      } else if (button !== counted || (type === 'click' && button && !button.matches('[data-repeats]'))) {
        ignore(event);
      }
    });
  }
  listen('keydown', (event) => {
    const button = closest(event, BUTTON);
    if (event.repeat && event.key === 'Enter' && button && !button.matches('[data-repeats]')) ignore(event);
  });
}
