import type { JSX, TargetedEvent } from 'preact';
import { useRef } from 'preact/hooks';
import type { Rgb } from '../../../index.ts';
import { toVec3 } from '../../../project/rigging/rest-pose.ts';

interface SlidingProps<Value> {
  readonly label: string;
  readonly value: Value;
  /** `gesture` is the same object until the user lets go. */
  readonly onChange: (value: Value, gesture: object) => void;
}

function useSliding(onInput: (input: HTMLInputElement, gesture: object) => void) {
  const gesture = useRef({});
  return {
    onInput: (event: TargetedEvent<HTMLInputElement>) => onInput(event.currentTarget, gesture.current),
    onChange() {
      gesture.current = {};
    },
  };
}

export function ColorField({ label, value, onChange }: SlidingProps<Rgb>): JSX.Element {
  const hex = value
    .map((share) =>
      Math.round(255 * share)
        .toString(16)
        .padStart(2, '0'),
    )
    .join('');
  const handlers = useSliding(({ value: text }, gesture) =>
    onChange(toVec3([1, 3, 5].map((at) => Number.parseInt(text.slice(at, at + 2), 16) / 255)), gesture),
  );
  return <input type="color" aria-label={label} title={label} value={`#${hex}`} {...handlers} />;
}

/** From 0 to 1. */
export function Slider({ label, value, onChange }: SlidingProps<number>): JSX.Element {
  const handlers = useSliding((input, gesture) => onChange(input.valueAsNumber, gesture));
  return <input type="range" aria-label={label} max={1} step={0.01} value={value} {...handlers} />;
}
