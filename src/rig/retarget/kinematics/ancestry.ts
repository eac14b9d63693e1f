import { parentsFirst } from '../../hierarchy.ts';
import type { Joint } from '../../rig.ts';

/** For each joint, the index of its parent, or -1. */
export type Parents = ArrayLike<number>;

/** The joint, its parent, and so on to its root. */
export function lineOf(parents: Parents, joint: number): number[] {
  const line: number[] = [];
  for (let above = joint; above >= 0; above = parents[above]) line.push(above);
  return line;
}

/** Whether `joint` is `top` or hangs from it. */
export function isWithin(parents: Parents, joint: number, top: number): boolean {
  return lineOf(parents, joint).includes(top);
}

/** The lowest joint that is or carries both, or -1. */
export function commonAncestor(parents: Parents, a: number, b: number): number {
  const line = new Set(lineOf(parents, a));
  return lineOf(parents, b).find((joint) => line.has(joint)) ?? -1;
}

/** The joints after `top`, down to `bottom` itself. None if `bottom` does not hang from `top`. */
export function pathDown(parents: Parents, top: number, bottom: number): number[] {
  const line = lineOf(parents, bottom);
  return line.slice(0, Math.max(line.indexOf(top), 0)).reverse();
}

/** For each joint, the nearest one above it that `has` holds for, or -1. */
export function anchorsOf(joints: readonly Joint[], has: (joint: number) => boolean): number[] {
  const anchors = joints.map(() => -1);
  for (const joint of parentsFirst(joints)) {
    const { parent } = joints[joint];
    if (parent >= 0) anchors[joint] = has(parent) ? parent : anchors[parent];
  }
  return anchors;
}

/** These joints, and all that they hang from. */
export function ancestorsOf(joints: readonly Joint[], starts: Iterable<number>): Set<number> {
  const found = new Set<number>();
  for (const start of starts)
    for (let above = start; above >= 0 && !found.has(above); above = joints[above].parent) found.add(above);
  return found;
}
