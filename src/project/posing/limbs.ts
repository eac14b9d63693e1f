import { vec3n as vec3 } from 'wgpu-matrix';
import { parentsFirst } from '../../rig/hierarchy.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint } from '../../rig/rig.ts';
import { pivotOf } from '../rigging/rest-pose.ts';
import { symmetryOf } from './mirror-pose.ts';

/** The joints that turn when a part is pulled. */
export interface Limb {
  /** The shoulder or hip. */
  readonly upper: number;
  /** The elbow or knee. Without it, the limb only points. */
  readonly lower?: number;
  /** The wrist or ankle, whose pivot is pulled. Without it, the point that was grabbed is. */
  readonly end?: number;
  readonly kind?: 'arm' | 'leg';
}

const ENDS = { arm: /hand(?!le)|wrist/i, leg: /foot|ankle|paw|hoof/i };
/** An exported control rig's targets are named after what they steer, but move nothing. */
const CONTROL = /(?<![a-z])ik|IK|[Tt]arget|[Pp]ole(?![a-z])/;

const kindOf = ({ name }: Joint): Limb['kind'] =>
  CONTROL.test(name) ? undefined : (['arm', 'leg'] as const).find((kind) => ENDS[kind].test(name));

/** Whether each joint leads to a single hand or foot, and to no head. */
function leadsToOneEnd(joints: readonly Joint[]): boolean[] {
  const ends = new Float64Array(joints.length);
  for (const joint of parentsFirst(joints).toReversed()) {
    const { name, parent } = joints[joint];
    if (kindOf(joints[joint])) ends[joint] = 1;
    else if (/head/i.test(name)) ends[joint] = Infinity;
    if (parent >= 0) ends[parent] += ends[joint];
  }
  return Array.from(ends, (count) => count === 1);
}

/**
 * Whether each joint is a root or a place where limbs meet. A bone of a limb may branch too, into armour or twist
 * bones. It is known by its twin on the other side, or by the one hand or foot that it leads to.
 */
const trunksOf = memoize((joints: readonly Joint[]): boolean[] => {
  const children = new Int32Array(joints.length);
  const chains = new Int32Array(joints.length);
  for (const { parent } of joints) children[parent]++;
  for (const [joint, { parent }] of joints.entries()) if (children[joint] > 0) chains[parent]++;
  const [{ partners }, hasOneEnd] = [symmetryOf(joints), leadsToOneEnd(joints)];
  return joints.map(({ parent }, joint) => {
    const branches = chains[joint] > 1 || children[joint] > 3;
    return parent < 0 || (branches && partners[joint] === joint && !hasOneEnd[joint]);
  });
});

/** The hand or foot that a joint is, or is part of. */
function endAbove(joints: readonly Joint[], joint: number): number | undefined {
  let end: number | undefined;
  for (let above = joint; joints[above].parent >= 0; above = joints[above].parent)
    if (kindOf(joints[above])) end = above;
  return end;
}

/** What to turn when this joint's part is pulled. Undefined for a root. */
export function limbOf(joints: readonly Joint[], grabbed: number): Limb | undefined {
  const joint = endAbove(joints, grabbed) ?? grabbed;
  if (joints[joint].parent < 0) return undefined;
  const trunks = trunksOf(joints);
  const chain = [joint];
  for (let above = joints[joint].parent; chain.length < 3 && !trunks[above]; above = joints[above].parent) {
    const length = vec3.distance([...pivotOf(joints, above)], [...pivotOf(joints, chain[0])]);
    if (length > 0 && !/twist|roll/i.test(joints[above].name)) chain.unshift(above);
  }
  const [upper, lower, end] = chain;
  return { upper, lower, end, kind: kindOf(joints[joint]) };
}

/** The hands and feet that have two bones above them. */
export const limbEnds = memoize((joints: readonly Joint[]): number[] =>
  [...joints.keys()].filter((joint) => kindOf(joints[joint]) && limbOf(joints, joint)?.end === joint),
);
