import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { showRefusal } from './refusal.ts';

interface TextFieldProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** Makes it a field for one use: it takes the focus at once, and calls this when the typing ends. */
  readonly onDone?: (isByKey: boolean) => void;
}

/** Takes a name on Enter or on leaving. Escape, or nothing typed, keeps the old one. */
export function TextField({ label, value, onChange, onDone }: TextFieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  /** From the first keystroke, since the click that ends the typing may select something else before it does. */
  const receiver = useRef<typeof onChange | undefined>(undefined);
  useLayoutEffect(() => {
    if (field.current && !receiver.current) field.current.value = value;
  });
  useLayoutEffect(() => {
    if (!onDone) return;
    field.current?.focus();
    field.current?.select();
  }, []);

  const finish = (input: HTMLInputElement, key?: string): void => {
    const [typed, receive] = [input.value.trim(), receiver.current];
    receiver.current = undefined;
    input.value = value;
    if (receive && key !== 'Escape') {
      if (typed) receive(typed);
      else showRefusal(input, 'A name cannot be empty, so it stays as it was.');
    }
    onDone?.(key !== undefined);
  };
  return (
    <input
      ref={field}
      type="text"
      autocomplete="off"
      spellcheck={false}
      aria-label={label}
      onInput={() => {
        receiver.current ??= onChange;
      }}
      onBlur={(event) => finish(event.currentTarget)}
      onKeyDown={(event) => {
        const { key, currentTarget, isComposing } = event;
        if (isComposing || (key !== 'Enter' && key !== 'Escape')) return;
        // Escape takes back the typing, and only a second one closes the dialog or panel around the field.
        if (key === 'Escape' && receiver.current) event.preventDefault();
        finish(currentTarget, key);
      }}
    />
  );
}
