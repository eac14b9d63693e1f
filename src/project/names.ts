import { freeName } from '../rig/names.ts';
import type { Joint } from '../rig/rig.ts';

/** A copy of "Arm 2" is "Arm 3", not "Arm 2 2". */
export function freshName(wanted: string, taken: ReadonlySet<string>): string {
  return freeName(wanted, taken, wanted.replace(/ \d+$/, ''));
}

/** "Arms (copy)", and then "Arms (copy 2)", whether it is a copy of the first or of a copy. */
export function copyName(name: string, taken: ReadonlySet<string>): string {
  const stem = name.replace(/ \(copy( \d+)?\)$/, '');
  let copy = `${stem} (copy)`;
  for (let number = 2; taken.has(copy); number++) copy = `${stem} (copy ${number})`;
  return copy;
}

export function withoutExtension(name: string): string {
  return name.replace(/\.[a-z]\w{1,7}$/i, '');
}

const SIDES: Record<string, string> = { left: 'right', Left: 'Right', LEFT: 'RIGHT', l: 'r', L: 'R' };
for (const [left, right] of Object.entries(SIDES)) SIDES[right] = left;

/** The name with left and right swapped, as in `LeftHand`, `arm_left` and `foot.L`. */
export function otherSide(name: string): string {
  const side = /Left|Right|LEFT|RIGHT|(?<![A-Za-z])(left|right)|(?<![A-Za-z])[LRlr](?![A-Za-z])/g;
  return name.replace(side, (found) => SIDES[found]);
}

/** A file may leave a joint without a name. */
export const jointTitle = (joints: readonly Joint[], joint: number): string =>
  joints[joint].name || `Joint ${joint}`;
