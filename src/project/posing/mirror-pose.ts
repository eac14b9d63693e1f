import { mat4n as mat4, vec3n as vec3 } from 'wgpu-matrix';
import { parentsFirst } from '../../rig/hierarchy.ts';
import { memoize } from '../../rig/memoize.ts';
import type { Joint } from '../../rig/rig.ts';
import { otherSide } from '../names.ts';
import { pivotOf, restWorlds } from '../rigging/rest-pose.ts';
import { parentWorld, transformRotation } from './model-space.ts';
import { type FigurePose, type PosedJoint, transferJointPose } from './whole-pose.ts';

export interface Symmetry {
  /** The axis that runs from one side of the figure to the other. */
  readonly axis: number;
  /** Each joint's counterpart: itself, if it has none. */
  readonly partners: readonly number[];
}

/** Unnamed twins may lie this far from each other's mirror image, as a share of the distance between them. */
const SLACK = 0.2;

/** Pairs joints by left and right in their names, and the others by where they rest. */
export const symmetryOf = memoize((joints: readonly Joint[]): Symmetry => {
  const pivots = joints.map((_, joint) => pivotOf(joints, joint));
  const partners = [...joints.keys()];
  const pair = (a: number, b: number | undefined): void => {
    if (b !== undefined && partners[a] === a && partners[b] === b) [partners[a], partners[b]] = [b, a];
  };
  const named = new Map(joints.map(({ name }, joint) => [name, joint]));
  for (const [joint, { name }] of joints.entries())
    if (otherSide(name) !== name) pair(joint, named.get(otherSide(name)));

  const width = (axis: number): number =>
    pivots.reduce((sum, pivot, joint) => sum + Math.abs(pivot[axis] - pivots[partners[joint]][axis]), 0);
  const axis = width(2) > width(0) ? 2 : 0;

  const children = new Map<number, number[]>();
  for (const [joint, { parent }] of joints.entries())
    if (!children.get(parent)?.push(joint)) children.set(parent, [joint]);
  for (const joint of parentsFirst(joints)) {
    const { parent } = joints[joint];
    const middle = parent < 0 ? 0 : (pivots[parent][axis] + pivots[partners[parent]][axis]) / 2;
    const image = [...pivots[joint]].with(axis, 2 * middle - pivots[joint][axis]);
    let [nearest, least] = [joint, SLACK * vec3.distance(image, [...pivots[joint]])];
    for (const other of children.get(partners[parent] ?? -1) ?? []) {
      const distance = vec3.distance(image, [...pivots[other]]);
      if (distance < least) [nearest, least] = [other, distance];
    }
    pair(joint, nearest);
  }
  return { axis, partners };
});

/**
 * Poses the counterpart of each chosen joint as its mirror image. What is mirrored is the change from the rest pose as
 * the model sees it, so the two sides' joints may have any axes.
 */
export function mirrorFigurePose(
  joints: readonly Joint[],
  figurePose: readonly PosedJoint[],
  chosen: Iterable<number>,
): FigurePose {
  const { axis, partners } = symmetryOf(joints);
  const rest = { joints, worlds: restWorlds(joints) };
  const mirror = mat4.scaling([1, 1, 1].with(axis, -1));
  const between = (from: number[], to: number[]): number[] =>
    mat4.multiply(mat4.inverse(to), mat4.multiply(mirror, from));

  const mirrored = (joint: number, partner: number): PosedJoint => {
    const jointPose = figurePose[joint];
    const across = between(parentWorld(rest, joint), parentWorld(rest, partner));
    const inside = between(rest.worlds[joint], rest.worlds[partner]);
    return {
      ...transferJointPose(jointPose, joints[joint], joints[partner], across),
      angles: jointPose.angles?.map((angle) => {
        const sense = vec3.dot(transformRotation([...angle.axis, 0], inside), [...angle.axis]);
        return { ...angle, degrees: Math.round(sense) * angle.degrees };
      }),
    };
  };
  return new Map([...chosen].map((joint) => [partners[joint], mirrored(joint, partners[joint])]));
}
