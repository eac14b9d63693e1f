import type { JSX } from 'preact';

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly (readonly [title: string, value: Value])[];
  /** An index into `options`. -1 shows as "Custom". */
  readonly chosen: number;
  readonly onChoose: (value: Value) => void;
}

export function Choice<Value>({ label, options, chosen, onChoose }: ChoiceProps<Value>): JSX.Element {
  return (
    <select
      aria-label={label}
      value={chosen}
      onChange={(event) => onChoose(options[Number(event.currentTarget.value)][1])}
    >
      {options.map(([title], index) => (
        <option key={index} value={index}>
          {title}
        </option>
      ))}
      {chosen < 0 && (
        <option value={-1} disabled>
          Custom
        </option>
      )}
    </select>
  );
}
