import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { eulerAngles, turnBy } from '../../../project/curves/rotation-values.ts';
import { ANGLE_ORDER } from '../../../project/keys/channels.ts';
import { toQuaternion } from '../../../project/rigging/rest-pose.ts';
import type { Quaternion } from '../../../rig/rig.ts';
import { VectorRow } from '../fields/vector-row.tsx';

interface RotationRowProps {
  readonly value: ArrayLike<number>;
  readonly onChange: (value: Quaternion, gesture?: object) => void;
}

/** Between the order X, Y, Z of the fields and `ANGLE_ORDER`, either way. */
const reorder = ([a, b, c]: readonly number[]): number[] => [b, a, c];

/** A quaternion as degrees. Of the angles that make it, it shows those nearest to what was typed last. */
export function RotationRow({ value, onChange }: RotationRowProps): JSX.Element {
  const typed = useRef([0, 0, 0]);
  const angles = eulerAngles(value, ANGLE_ORDER, typed.current).map((angle) => Math.round(angle * 100) / 100);
  return (
    <VectorRow
      label="Rotation"
      value={reorder(angles)}
      step={1}
      onChange={(degrees, gesture) => {
        typed.current = reorder(degrees);
        onChange(toQuaternion(turnBy(ANGLE_ORDER, typed.current)), gesture);
      }}
    />
  );
}
