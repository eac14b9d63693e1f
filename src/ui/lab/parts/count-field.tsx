import type { JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { formatCompact, formatCount, parseCount } from '../../count.ts';

/** The slider stops only at these, times a power of ten, so round counts are easy to hit. */
const STEPS = [1, 2, 3, 5];

interface CountFieldProps {
  readonly label?: string;
  readonly count: number;
  /** A power of ten. */
  readonly most: number;
  readonly onChange: (count: number) => void;
}

export function CountField({ label = 'Count', count, most, onChange }: CountFieldProps): JSX.Element {
  const id = useId();
  const field = useRef<HTMLInputElement>(null);
  const decades = Array.from({ length: Math.log10(most) + 1 }, (_, power) => 10 ** power);
  const stops = decades
    .flatMap((decade) => STEPS.map((step) => step * decade))
    .filter((stop) => stop <= most);

  // Not a `value` prop: any render would then wipe a number that is half typed.
  useLayoutEffect(() => {
    if (field.current) field.current.value = String(count);
  }, [count]);

  const commit = (input: HTMLInputElement): void => {
    const typed = parseCount(input.value, most) ?? count;
    input.value = String(typed);
    onChange(typed);
  };

  return (
    <div class="field count">
      <label class="caption" for={id}>
        {label}
      </label>
      <input
        ref={field}
        id={id}
        type="number"
        inputMode="numeric"
        min={1}
        max={most}
        onChange={(event) => commit(event.currentTarget)}
      />
      <input
        type="range"
        aria-label={label}
        aria-valuetext={formatCount(count)}
        max={stops.length - 1}
        value={stops.findLastIndex((stop) => stop <= count)}
        onInput={(event) => onChange(stops[event.currentTarget.valueAsNumber])}
      />
      <div class="ticks note" aria-hidden="true">
        {decades.map((decade) => (
          <span key={decade}>{formatCompact(decade)}</span>
        ))}
      </div>
    </div>
  );
}
