import type { JSX } from 'preact';
import { toVec3 } from '../../../project/rigging/rest-pose.ts';
import type { Vec3 } from '../../../rig/rig.ts';
import { NumberField } from './number-field.tsx';
import { Row } from './row.tsx';

interface VectorRowProps {
  readonly label: string;
  readonly value: ArrayLike<number>;
  readonly step: number;
  readonly onChange: (value: Vec3, gesture: object | undefined, axis: number) => void;
}

export function VectorRow({ label, value, step, onChange }: VectorRowProps): JSX.Element {
  return (
    <Row label={label}>
      {['X', 'Y', 'Z'].map((name, axis) => (
        <NumberField
          key={name}
          label={`${label} ${name}`}
          grip={name}
          value={value[axis]}
          step={step}
          onChange={(typed, gesture) => onChange(toVec3(Array.from(value).with(axis, typed)), gesture, axis)}
        />
      ))}
    </Row>
  );
}
