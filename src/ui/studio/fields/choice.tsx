import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

interface ChoiceProps<Value> {
  readonly label: string;
  readonly options: readonly (readonly [title: string, value: Value])[];
  /** An index into `options`. -1 shows as "Custom". */
  readonly chosen: number;
  readonly onChoose: (value: Value) => void;
}

/** A longer list gets its options only when it is about to be used. */
const MAX_AT_ONCE = 100;

export function Choice<Value>({ label, options, chosen, onChoose }: ChoiceProps<Value>): JSX.Element {
  const [isInUse, setInUse] = useState(false);
  const shown =
    isInUse || options.length <= MAX_AT_ONCE ? [...options.keys()] : [chosen].filter((index) => index >= 0);
  return (
    <select
      aria-label={label}
      value={chosen}
      onPointerDown={() => setInUse(true)}
      onFocus={() => setInUse(true)}
      onBlur={() => setInUse(false)}
      onChange={(event) => onChoose(options[Number(event.currentTarget.value)][1])}
    >
      {shown.map((index) => (
        <option key={index} value={index}>
          {options[index][0]}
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
