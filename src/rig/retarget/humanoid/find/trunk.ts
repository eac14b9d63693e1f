import { vec3 } from 'wgpu-matrix';
import { sizeOf } from '../../../bounds/box.ts';
import { commonAncestor, isWithin, lineOf, pathDown } from '../../kinematics/ancestry.ts';
import type { Motion } from '../../kinematics/motion.ts';
import { type Series, subtract } from '../../kinematics/series.ts';
import { best } from '../../kinematics/statistics.ts';
import type { Humanoid } from '../../roles.ts';
import type { BoneTree } from './bone-tree.ts';
import type { LimbKind, LimbPair } from './limb-pairs.ts';

const LONGEST_NECK = 8;

/** The joints from the neck's base to the head, which start from one of `bases`. */
function findNeck(tree: BoneTree, pose: Motion, bases: number[], limbs: number[], up: Series): number[] {
  const { parents, children, hints, boxes, lengths, tips } = tree;
  const isFree = (bone: number): boolean => !limbs.some((limb) => isWithin(parents, limb, bone));
  const named = hints.findIndex(
    ({ kind, side }, bone) =>
      kind === 'head' && !side && isFree(bone) && bases.some((base) => isWithin(parents, bone, base)),
  );
  if (named >= 0) return lineOf(parents, named).filter(isFree).reverse();

  const rise = (bone: number): number => {
    const step = subtract(pose.point(tips.get(bone) ?? { joint: bone }), pose.position(parents[bone]));
    const height = vec3.dot(step, up);
    return height < 0 && hints[bone].kind !== 'neck'
      ? Number.NEGATIVE_INFINITY
      : 2 * height - vec3.length(step) + lengths[bone];
  };
  const chain: number[] = [];
  let next = best(
    bases.flatMap((base) => children[base].filter(isFree)),
    rise,
  );
  for (; next !== undefined && chain.length < LONGEST_NECK; next = best(children[next], rise)) {
    if (hints[next].kind === 'end') break;
    chain.push(next);
    if (children[next].length > 2) return chain;
  }
  if (chain.some((bone) => boxes.has(bone))) {
    // The head is the bulkiest, with the benefit of any doubt to the higher joint.
    const bulk = (i: number): number => {
      const box = boxes.get(chain[i]);
      return box ? (i + 1) * sizeOf(box).reduce((product, side) => product * side) : 0;
    };
    return chain.slice(0, (best(chain.keys(), bulk) ?? 0) + 1);
  }
  // A last joint marks the top of the head if it is much further from the one before than a neck's joints are.
  const [top, head, neck] = chain.toReversed().map((bone) => pose.position(bone));
  return neck && vec3.distance(top, head) > 1.4 * vec3.distance(head, neck) ? chain.slice(0, -1) : chain;
}

/** The roles between the limbs. `up` is the unit vector from the hips to the shoulders. */
export function findTrunk(
  tree: BoneTree,
  pose: Motion,
  { leg, arm }: Record<LimbKind, LimbPair>,
  up: Series,
): Humanoid {
  const { parents, hints } = tree;
  const fork = commonAncestor(parents, leg.parent, arm.parent);
  let hips = fork;
  let spine = pathDown(parents, fork, arm.parent);
  if (spine.length === 0 && leg.parent !== fork) {
    // A figure of rigid parts may have its chest for a root, with the pelvis hanging from it.
    [hips, spine] = [leg.parent, [fork]];
  } else if (hints[fork].kind === 'spine' && hints[parents[fork]]?.kind === 'hips') {
    // 3ds Max's Biped hangs the thighs from the first joint of the spine, and the collar bones from the neck.
    [hips, spine] = [parents[fork], [fork, ...spine]];
  }
  const limbs = [...leg.chains, ...arm.chains].map(([start]) => start);
  const neck = findNeck(tree, pose, spine.length > 0 ? spine : [fork], limbs, up);
  while (spine.length > 1 && hints[spine[spine.length - 1]].kind === 'neck')
    neck.unshift(spine.pop() as number);

  const head = neck.at(-1);
  const onHead = (kind: string, side?: string): number | undefined => {
    const found = hints.findIndex(
      (hint, joint) =>
        hint.kind === kind && hint.side === side && head !== undefined && isWithin(parents, joint, head),
    );
    return found < 0 ? undefined : found;
  };
  return {
    hips,
    spine: spine[0],
    chest: spine.length > 1 ? spine[spine.length >> 1] : undefined,
    upperChest: spine.length > 2 ? spine.at(-1) : undefined,
    neck: neck.length > 1 ? neck[0] : undefined,
    head,
    jaw: onHead('jaw'),
    leftEye: onHead('eye', 'left'),
    rightEye: onHead('eye', 'right'),
  };
}

interface Trunk {
  readonly tree: BoneTree;
  readonly roles: Humanoid;
}

/** These joints, and those between each and the one before it. */
function filledIn(
  { parents }: BoneTree,
  start: number | undefined,
  joints: (number | undefined)[],
): number[] {
  const known = joints.filter((joint) => joint !== undefined);
  return known.flatMap((joint, i) => [
    ...pathDown(parents, known[i - 1] ?? start, joint).slice(0, -1),
    joint,
  ]);
}

/** All the joints above the hips up to the chest, with or without a role. */
export function spineOf({ tree, roles }: Trunk): number[] {
  return filledIn(tree, roles.hips, [roles.spine, roles.chest, roles.upperChest]);
}

/** All the joints between the chest and the head. */
export function neckOf(figure: Trunk): number[] {
  const { tree, roles } = figure;
  const joints = filledIn(tree, spineOf(figure).at(-1) ?? roles.hips, [roles.neck, roles.head]);
  return joints.filter((joint) => joint !== roles.head);
}
