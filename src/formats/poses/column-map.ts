import { RIG_LIMITS } from '../../rig/check/check-rig.ts';
import {
  checkArray,
  checkChoice,
  checkDirection,
  checked,
  checkIndex,
  checkObject,
} from '../../rig/check/check-value.ts';
import type { Vec3 } from '../../rig/rig.ts';

/** A column's angle, times `sign`, turns `joint` about `axis`. */
export interface ColumnTurn {
  readonly joint: number;
  readonly axis: Vec3;
  readonly sign: 1 | -1;
}

/** For each column, what it turns: nothing, one joint or many. Turns of one joint stack in column order. */
export type ColumnMap = readonly (readonly ColumnTurn[])[];

/** A joint for each place in a row, where -1 turns nothing; or a count, for joints 0, 1, 2 and so on. */
export type JointOrder = number | readonly number[];

export function checkColumnMap(map: ColumnMap, jointCount: number = RIG_LIMITS.joints): void {
  checkArray(map, 'map');
  for (const [column, turns] of map.entries()) {
    checkArray(turns, `map[${column}]`);
    for (const [i, turn] of turns.entries()) {
      const place = `map[${column}][${i}]`;
      checkObject(turn, place);
      checkIndex(turn.joint, `${place}.joint`, jointCount, 'joints');
      checkDirection(turn.axis, `${place}.axis`, 3);
      checkChoice(turn.sign, `${place}.sign`, [1, -1]);
    }
  }
}

function interleave(call: string, joints: JointOrder, axes: readonly Vec3[]): ColumnMap {
  return checked(call, () => {
    if (typeof joints === 'number')
      checkIndex(joints, 'joints', RIG_LIMITS.joints + 1, 'joints allowed, plus 1');
    else checkArray(joints, 'joints');
    const order = typeof joints === 'number' ? Array.from({ length: joints }, (_, i) => i) : joints;
    const map = order.flatMap((joint) =>
      axes.map((axis): ColumnTurn[] => (joint === -1 ? [] : [{ joint, axis, sign: 1 }])),
    );
    checkColumnMap(map);
    return map;
  });
}

/** A column for each joint, all about one axis. */
export function oneAxisMap(joints: JointOrder, axis: Vec3 = [0, 0, 1]): ColumnMap {
  return interleave('oneAxisMap', joints, [axis]);
}

/** Two columns side by side for each joint: about Y, then about X, unless told otherwise. */
export function twoAxisMap(joints: JointOrder, first: Vec3 = [0, 1, 0], second: Vec3 = [1, 0, 0]): ColumnMap {
  return interleave('twoAxisMap', joints, [first, second]);
}
