import { vec3 } from 'wgpu-matrix';
import { parentsFirst } from '../../hierarchy.ts';
import type { Joint } from '../../rig.ts';
import { Motion } from '../kinematics/motion.ts';
import { subtract } from '../kinematics/series.ts';
import { best } from '../kinematics/statistics.ts';
import { readNames } from './joint-names.ts';

/** A smaller branch has the same shape as too many others for that to mean anything. */
const SMALLEST_SKELETON = 4;
/** Siblings of one shape are told apart by trying each with each. */
const MOST_SIBLINGS = 64;

interface Tree {
  readonly rest: Motion;
  readonly order: number[];
  readonly children: number[][];
  /** Branches that fork alike have the same number, in either tree. */
  readonly shapes: number[];
  readonly sizes: number[];
}

function describe(joints: readonly Joint[], numbers: Map<string, number>): Tree {
  const order = parentsFirst(joints);
  const children: number[][] = joints.map(() => []);
  for (const joint of order) children[joints[joint].parent]?.push(joint);
  const [shapes, sizes] = [joints.map(() => 0), joints.map(() => 1)];
  for (const joint of order.toReversed()) {
    const shape = `${children[joint].map((child) => shapes[child]).sort()}`;
    if (!numbers.has(shape)) numbers.set(shape, numbers.size);
    shapes[joint] = numbers.get(shape) as number;
    for (const child of children[joint]) sizes[joint] += sizes[child];
  }
  return { rest: new Motion(joints), order, children, shapes, sizes };
}

/**
 * Adds to `matches` the joints that names did not pair: branches that fork alike, under joints that are matched. With
 * no matches to start from, the largest branch that forks alike in both is the skeleton.
 */
export function matchStructure(
  source: readonly Joint[],
  target: readonly Joint[],
  matches: Map<number, number>,
): void {
  const numbers = new Map<string, number>();
  const [from, to] = [describe(source, numbers), describe(target, numbers)];
  const [fromHints, toHints] = [readNames(source), readNames(target)];
  const taken = new Set(matches.values());
  const pair = (joint: number, match: number | undefined): void => {
    if (match === undefined) return;
    matches.set(joint, match);
    taken.add(match);
  };

  const byShape = new Map(to.order.map((joint) => [to.shapes[joint], joint]));
  const top = best(
    from.order.filter((joint) => byShape.has(from.shapes[joint])),
    (joint) => from.sizes[joint],
  );
  if (
    top !== undefined &&
    from.sizes[top] >= Math.max(SMALLEST_SKELETON, source.length / 2) &&
    !matches.has(top)
  ) {
    const match = byShape.get(from.shapes[top]) as number;
    if (!taken.has(match) && 2 * to.sizes[match] >= target.length) pair(top, match);
  }

  const directionOf = ({ rest }: Tree, joint: number): Float32Array =>
    vec3.normalize(subtract(rest.position(joint), rest.position(rest.joints[joint].parent)));
  for (const joint of from.order) {
    const parent = matches.get(source[joint].parent);
    if (matches.has(joint) || parent === undefined || to.children[parent].length > MOST_SIBLINGS) continue;
    // A lone extra joint in each skeleton, such as a hat and a tail, is not one joint under two names.
    if (from.sizes[joint] < 2 && from.shapes[source[joint].parent] !== to.shapes[parent]) continue;
    const isLike = (other: number): boolean => {
      const [side, otherSide] = [fromHints[joint].side, toHints[other].side];
      return (
        !taken.has(other) &&
        to.shapes[other] === from.shapes[joint] &&
        (!side || !otherSide || side === otherSide)
      );
    };
    pair(
      joint,
      best(to.children[parent].filter(isLike), (other) =>
        vec3.dot(directionOf(from, joint), directionOf(to, other)),
      ),
    );
  }
}
