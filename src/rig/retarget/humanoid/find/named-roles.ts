import { parentsFirst } from '../../../hierarchy.ts';
import type { Joint } from '../../../rig.ts';
import { type Kind, readNames } from '../../match/joint-names.ts';
import { type Humanoid, SIDES, type Side } from '../../roles.ts';

/** The roles that names alone give. They serve a part of a person, such as a bust, in which no humanoid can be found. */
export function namedRoles(joints: readonly Joint[]): Humanoid {
  const hints = readNames(joints);
  const order = parentsFirst(joints);
  const all = (side: Side | undefined, ...kinds: Kind[]): number[] =>
    order.filter((joint) => hints[joint].side === side && kinds.includes(hints[joint].kind as Kind));
  const spine = all(undefined, 'spine');
  const roles: Record<string, number | undefined> = {
    hips: all(undefined, 'hips')[0],
    spine: spine[0],
    chest: spine.length > 1 ? spine[spine.length >> 1] : undefined,
    neck: all(undefined, 'neck')[0],
    head: all(undefined, 'head')[0],
  };
  for (const side of SIDES) {
    // A `shoulder` is the upper arm only where nothing else is, and so is a `hip` the thigh.
    const upperArm = all(side, 'upperArm', 'arm')[0] ?? all(side, 'shoulder').at(-1);
    const upperLeg = all(side, 'upperLeg')[0] ?? all(side, 'leg')[0] ?? all(side, 'hips').at(-1);
    roles[`${side}Shoulder`] = all(side, 'collar', 'shoulder').find((joint) => joint !== upperArm);
    roles[`${side}UpperArm`] = upperArm;
    roles[`${side}LowerArm`] = all(side, 'lowerArm')[0];
    roles[`${side}Hand`] = all(side, 'hand')[0];
    roles[`${side}UpperLeg`] = upperLeg;
    roles[`${side}LowerLeg`] =
      all(side, 'lowerLeg')[0] ?? all(side, 'leg').find((joint) => joint !== upperLeg);
    roles[`${side}Foot`] = all(side, 'foot')[0];
  }
  return Object.fromEntries(Object.entries(roles).filter(([, joint]) => joint !== undefined));
}
