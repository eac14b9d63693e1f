import { memoize } from '../../memoize.ts';
import type { Motion, Point } from '../kinematics/motion.ts';
import {
  blend,
  invert,
  multiply,
  NO_TURN,
  rotate,
  type Series,
  scaled,
  storeUnit,
  subtract,
  swing,
} from '../kinematics/series.ts';

/** How a joint of the target turns: by as much, from its reference pose, as the source's joint `from` does. */
export interface Link {
  readonly from: number;
  /** Goes `share` of the way to the turn of another of the source's joints. */
  readonly toward?: { readonly joint: number; readonly share: number };
  /** Then swings until `axis`, of the reference pose, points as the line between two places of the source. */
  readonly aim?: { readonly axis: Series; readonly from: Point; readonly to: Point };
  /** Then rolls about X by a share of the roll from `from` to this joint of the source, as a forearm does. */
  readonly roll?: { readonly joint: number; readonly share: number };
}

/** Two skeletons in like poses, on common axes, and the links for the target's joints. */
export interface Linkage {
  readonly source: Motion;
  readonly target: Motion;
  readonly links: ReadonlyMap<number, Link>;
}

function rollOf(rotations: Series): Series {
  const rolls = scaled(rotations, [1, 0, 0, 1]);
  for (let at = 0; at < rolls.length; at += 4) storeUnit(rolls, at, rolls[at], 0, 0, rolls[at + 3]);
  return rolls;
}

/** The rotations, on the common axes, that the source's motion gives the target's linked joints. */
export function followLinks({ source, target, links }: Linkage, motion: Motion): Map<number, Series> {
  const turnOf = memoize((joint: number) => multiply(motion.rotation(joint), invert(source.rotation(joint))));
  const rotations = new Map<number, Series>();
  for (const [joint, { from, toward, aim, roll }] of links) {
    if (!toward && !aim && !roll) {
      const offset = multiply(source.rotation(from), target.rotation(joint), -1);
      rotations.set(joint, multiply(motion.rotation(from), offset));
      continue;
    }
    let turn = turnOf(from);
    if (toward) turn = blend(turn, turnOf(toward.joint), toward.share);
    if (aim)
      turn = multiply(
        swing(rotate(turn, aim.axis), subtract(motion.point(aim.to), motion.point(aim.from))),
        turn,
      );
    if (roll)
      turn = multiply(turn, blend(NO_TURN, rollOf(multiply(turn, turnOf(roll.joint), -1)), roll.share));
    rotations.set(joint, multiply(turn, target.rotation(joint)));
  }
  return rotations;
}
