import type { ComponentChildren, JSX } from 'preact';
import { useId } from 'preact/hooks';

interface SegmentsProps<Value extends string> {
  readonly label: string;
  /** A title for each value. */
  readonly options: Partial<Record<Value, string>>;
  readonly value: Value | undefined;
  readonly onChoose: (value: Value) => void;
  readonly children?: ComponentChildren;
}

/** A segmented control. */
export function Segments<Value extends string>(props: SegmentsProps<Value>): JSX.Element {
  const id = useId();
  return (
    <div class="field">
      <span class="caption" id={id}>
        {props.label}
      </span>
      <div class="segments" role="radiogroup" aria-labelledby={id}>
        {(Object.entries(props.options) as [Value, string][]).map(([value, title]) => (
          <label key={value} title={title}>
            <input
              class="unseen"
              type="radio"
              name={id}
              checked={value === props.value}
              onChange={() => props.onChoose(value)}
            />
            {title}
          </label>
        ))}
      </div>
      {props.children}
    </div>
  );
}
