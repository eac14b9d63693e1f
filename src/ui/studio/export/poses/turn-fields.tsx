import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { ColumnTurn } from '../../../../formats/poses/column-map.ts';
import { AXES, sameAxis } from '../../../../project/keys/channels.ts';
import type { Vec3 } from '../../../../rig/rig.ts';
import { Choice } from '../../fields/choice.tsx';
import { VectorRow } from '../../fields/vector-row.tsx';

/** A title for each joint, after one for none. */
export type JointOptions = readonly (readonly [title: string, joint: number])[];

interface TurnFieldsProps {
  /** Such as "Column 3". It begins the name of each field. */
  readonly name: string;
  /** Undefined for a column that turns nothing. */
  readonly turn?: ColumnTurn;
  readonly joints: JointOptions;
  readonly onChange: (turn: ColumnTurn | undefined) => void;
}

const AXIS_OPTIONS: [string, Vec3 | undefined][] = [
  ...Object.entries(AXES).map(([name, axis]): [string, Vec3] => [name.toUpperCase(), axis]),
  ['Other', undefined],
];

export function TurnFields({ name, turn, joints, onChange }: TurnFieldsProps): JSX.Element {
  const [typedAxis, setTypedAxis] = useState<Vec3>();
  const jointField = (
    <Choice
      label={`${name} joint`}
      options={joints}
      chosen={(turn?.joint ?? -1) + 1}
      onChoose={(joint) => onChange(joint < 0 ? undefined : { axis: AXES.z, sign: 1, ...turn, joint })}
    />
  );
  if (!turn) return <div class="turn idle">{jointField}</div>;

  // An axis that is being typed keeps its fields, even while it lies along X, Y or Z.
  const usual = AXIS_OPTIONS.findIndex(([, axis]) => axis && sameAxis(axis, turn.axis));
  const isOther = usual < 0 || typedAxis === turn.axis;
  const typeAxis = (axis: Vec3): void => {
    if (axis.every((value) => value === 0)) return;
    setTypedAxis(axis);
    onChange({ ...turn, axis });
  };
  return (
    <div class="turn">
      {jointField}
      <Choice
        label={`${name} axis`}
        options={AXIS_OPTIONS}
        chosen={isOther ? AXIS_OPTIONS.length - 1 : usual}
        onChoose={(axis) => (axis ? onChange({ ...turn, axis }) : typeAxis([...turn.axis]))}
      />
      <button
        type="button"
        aria-label={`${name} reversed`}
        aria-pressed={turn.sign < 0}
        title="Turn the other way"
        onClick={() => onChange({ ...turn, sign: turn.sign < 0 ? 1 : -1 })}
      >
        {turn.sign < 0 ? '−1' : '+1'}
      </button>
      {isOther && <VectorRow label={`${name} axis`} value={turn.axis} step={0.1} onChange={typeAxis} />}
    </div>
  );
}
