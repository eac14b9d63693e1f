import { checkObject, refuse } from '../rig/check-value.ts';
import { toFloats } from './arguments.ts';
import type { MemberArrays } from './protocol.ts';

/** Values for members in a row, in arrays or typed arrays, which stay the caller's. */
export interface MemberValues {
  /** xyz each. */
  readonly positions?: ArrayLike<number>;
  /** A quaternion, xyzw, each. */
  readonly rotations?: ArrayLike<number>;
  /** xyz each. A negative value mirrors. */
  readonly scales?: ArrayLike<number>;
  /** sRGB from 0 to 1, three each. A tint multiplies the model's colours. */
  readonly tints?: ArrayLike<number>;
  readonly visible?: ArrayLike<boolean | number>;
  /** 1 is a clip's own pace; below 0 it runs backwards. */
  readonly speeds?: ArrayLike<number>;
}

const SIZES = { positions: 3, rotations: 4, scales: 3, tints: 3, visible: 1, speeds: 1 } as const;

/** Checks and copies values for at most `most` members. */
export function toMemberArrays(values: MemberValues, most: number): MemberArrays {
  checkObject(values, 'the values');
  const arrays: Record<string, Float32Array> = {};
  for (const [name, size] of Object.entries(SIZES)) {
    const given = values[name as keyof MemberValues];
    if (given !== undefined) arrays[name] = toFloats(given, name, size, most);
  }
  const { rotations = [] } = arrays;
  for (let i = 0; i < rotations.length; i += 4) {
    if (rotations[i] || rotations[i + 1] || rotations[i + 2] || rotations[i + 3]) continue;
    refuse(`rotation ${i / 4}`, 'a quaternion of some length', [0, 0, 0, 0]);
  }
  return arrays;
}
