import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { parseNumber } from './parse-number.ts';
import { showRefusal } from './refusal.ts';

export interface NumberFieldProps {
  /** For screen readers, and the tooltip. */
  readonly label: string;
  /** A letter or two before the number, which can be dragged sideways to change it. */
  readonly grip?: string;
  readonly value: number;
  /** What an arrow key, or a pixel of dragging, adds. */
  readonly step?: number;
  /** Rounds to a multiple of `step`.  */
  readonly isWhole?: boolean;
  readonly min?: number;
  readonly max?: number;
  /** `gesture` is the same object throughout a drag. */
  readonly onChange: (value: number, gesture?: object) => void;
}

/** The engine's numbers are 32-bit, and their products must stay finite. */
const LARGEST = 1e9;

/** One decimal finer than a step, and at least two. */
function format(value: number, step: number): string {
  return String(Number(value.toFixed(Math.min(Math.max(1 - Math.floor(Math.log10(step)), 2), 20))));
}

/** Why a typed number cannot be taken as it is, if it cannot. */
function refusalOf(
  typed: number,
  { step = 1, isWhole, min = -LARGEST, max = LARGEST }: NumberFieldProps,
): string | undefined {
  if (Number.isNaN(typed)) return 'That is not a number, so the value stays as it was.';
  if (typed < min) return `The least is ${min.toLocaleString('en')}.`;
  if (typed > max) return `The most is ${max.toLocaleString('en')}.`;
  if (!isWhole || typed % step === 0) return undefined;
  return `It was rounded to ${step === 1 ? 'a whole number' : `a multiple of ${step}`}.`;
}

/** Takes a typed number on Enter or on leaving. Escape, or no number, changes nothing. */
export function NumberField(props: NumberFieldProps): JSX.Element {
  const { label, grip, value, step = 1, isWhole = false, min = -LARGEST, max = LARGEST } = props;
  const field = useRef<HTMLInputElement>(null);
  /** From the first keystroke, since the click that ends the typing may select something else before it does. */
  const typingFor = useRef<NumberFieldProps | undefined>(undefined);
  const drag = useRef<{ x: number; value: number; step: number } | undefined>(undefined);
  const show = (): void => {
    const [input, text] = [field.current, format(value, step)];
    // Even the same text makes a field that has the focus lay the page out.
    if (input && !typingFor.current && input.value !== text) input.value = text;
  };
  useLayoutEffect(show, [value]);

  const change = (next: number, gesture?: object): void => {
    const receiver = typingFor.current ?? props;
    typingFor.current = undefined;
    show();
    const rounded = isWhole ? step * Math.round(next / step) : Number(next.toPrecision(10));
    const kept = Math.min(Math.max(rounded, min), max);
    if (Number.isFinite(kept) && kept !== receiver.value) receiver.onChange(kept, gesture);
  };
  const typed = (): number => parseNumber(field.current?.value ?? '', isWhole);
  const commit = (): void => {
    if (!typingFor.current || !field.current) return;
    const refusal = refusalOf(typed(), typingFor.current);
    if (refusal) showRefusal(field.current, refusal);
    change(typed());
  };
  const press = (event: KeyboardEvent): void => {
    const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (event.key === 'Enter') commit();
    else if (event.key === 'Escape' && typingFor.current) change(Number.NaN);
    else if (way) change(typed() + way * step * (event.shiftKey ? 10 : 1));
    else return;
    if (event.key !== 'Enter') event.preventDefault();
  };

  return (
    <span class="number-field" title={label}>
      {grip && (
        <span
          class="grip"
          data-grip={grip}
          aria-hidden="true"
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            drag.current = { x: event.clientX, value, step };
          }}
          onPointerMove={({ clientX }) => {
            const start = drag.current;
            if (start) change(start.value + Math.round(clientX - start.x) * start.step, start);
          }}
          onLostPointerCapture={() => {
            drag.current = undefined;
          }}
        >
          {grip}
        </span>
      )}
      <input
        ref={field}
        type="text"
        inputMode="decimal"
        autocomplete="off"
        aria-label={label}
        onFocus={(event) => event.currentTarget.select()}
        onInput={() => {
          typingFor.current ??= props;
        }}
        onBlur={commit}
        onKeyDown={press}
      />
    </span>
  );
}
