import { vec3 } from 'wgpu-matrix';
import { commonAncestor, isWithin } from '../../kinematics/ancestry.ts';
import type { Motion } from '../../kinematics/motion.ts';
import { midway, type Series, subtract } from '../../kinematics/series.ts';
import { best } from '../../kinematics/statistics.ts';
import type { Kind } from '../../match/joint-names.ts';
import { type BoneTree, chainFrom } from './bone-tree.ts';

export type LimbKind = 'arm' | 'leg';

/** Two chains that start from one bone and mirror each other. Which of them is left is not yet known. */
export interface LimbPair {
  readonly chains: readonly [number[], number[]];
  readonly parent: number;
  /** Of the shorter chain. */
  readonly length: number;
  /** How far the chains' bones differ in length, as a share of `length`. */
  readonly mismatch: number;
}

const NAMED: Record<LimbKind, readonly Kind[]> = {
  arm: ['collar', 'shoulder', 'upperArm', 'arm', 'lowerArm', 'hand'],
  leg: ['upperLeg', 'leg', 'lowerLeg', 'foot'],
};
const MOST_SIBLINGS = 8;
const MOST_PAIRS = 12;
const MOST_MISMATCH = 0.25;
/** Ears and horns are shorter than this share of the legs, and arms are not. */
const SHORTEST_ARMS = 0.3;

function pairUp(tree: BoneTree, parent: number, a: number, b: number): LimbPair | [] {
  const { rest, lengths, hints } = tree;
  const chains: LimbPair['chains'] = [chainFrom(tree, a), chainFrom(tree, b)];
  const [sideA, sideB] = chains.map((chain) => hints[chain[0]].side);
  // Lone joints with no mesh have no length, and count for less than any chain.
  const length = Math.min(lengths[a], lengths[b]) || vec3.distance(rest.position(a), rest.position(b)) / 10;
  const boneLength = (chain: number[], i: number): number =>
    i + 1 < chain.length
      ? vec3.distance(rest.position(chain[i]), rest.position(chain[i + 1]))
      : i < chain.length
        ? lengths[chain[i]]
        : 0;
  const gaps = [0, 1, 2].map((i) => Math.abs(boneLength(chains[0], i) - boneLength(chains[1], i)));
  const mismatch =
    sideA && sideB && hints[a].kind === hints[b].kind ? 0 : (gaps[0] + gaps[1] + gaps[2]) / length;
  const isOneSided = sideA !== undefined && sideA === sideB;
  return length > 0 && mismatch < MOST_MISMATCH && !isOneSided ? { chains, parent, length, mismatch } : [];
}

function listPairs(tree: BoneTree): LimbPair[] {
  const isNamed = (pair: LimbPair): boolean => nameEvidence(tree, pair, 'arm') !== 0;
  return tree.children
    .flatMap((all, parent) => {
      const siblings = all.slice(0, MOST_SIBLINGS);
      return siblings.flatMap((a, i) => siblings.slice(0, i).flatMap((b) => pairUp(tree, parent, b, a)));
    })
    .sort((a, b) => Number(isNamed(b)) - Number(isNamed(a)) || b.length - a.length)
    .slice(0, MOST_PAIRS);
}

/** 1 if the names of both chains say that they are such limbs, and below 0 if they say the opposite. */
function nameEvidence({ hints }: BoneTree, { chains }: LimbPair, kind: LimbKind): number {
  const share = (limb: LimbKind): number =>
    chains.filter((chain) => chain.some((bone) => NAMED[limb].includes(hints[bone].kind as Kind))).length / 2;
  return share(kind) - share(kind === 'arm' ? 'leg' : 'arm');
}

/** The two pairs of chains that are most like a person's legs and arms, in `pose`. */
export function findLimbs(tree: BoneTree, pose: Motion): Record<LimbKind, LimbPair> | undefined {
  const { parents, children, tips } = tree;
  const all = listPairs(tree);
  const longest = Math.max(...all.map(({ length }) => length));
  const startOf = ({ chains: [[a], [b]] }: LimbPair): Series => midway(pose.position(a), pose.position(b));
  const endsOf = ({ chains }: LimbPair): Series[] =>
    chains.map((chain) =>
      pose.point(tips.get(chain[chain.length - 1]) ?? { joint: chain[chain.length - 1] }),
    );
  const holdsBoth = (outer: LimbPair, inner: LimbPair): boolean =>
    outer.chains.some(([top]) => isWithin(parents, inner.parent, top)) &&
    nameEvidence(tree, outer, 'arm') === 0;
  const holds = (outer: LimbPair, inner: LimbPair): boolean =>
    outer.chains.some(([top]) => inner.chains.some(([start]) => isWithin(parents, start, top)));

  // Two figures side by side mirror each other too, but a limb holds no large pair of its own.
  const pairs = all.filter(
    (pair) =>
      !all.some((inner) => inner !== pair && inner.length > 0.35 * pair.length && holdsBoth(pair, inner)),
  );

  const score = ({ leg, arm }: Record<LimbKind, LimbPair>): number => {
    const names = [nameEvidence(tree, leg, 'leg'), nameEvidence(tree, arm, 'arm')];
    const isApart =
      !holds(leg, arm) && !holds(arm, leg) && commonAncestor(parents, leg.parent, arm.parent) >= 0;
    if (!isApart || Math.min(...names) < 0 || (names[1] < 1 && arm.length < SHORTEST_ARMS * leg.length))
      return Number.NEGATIVE_INFINITY;
    const trunk = vec3.normalize(subtract(startOf(arm), startOf(leg)));
    const [[footA, footB], [handA, handB]] = [endsOf(leg), endsOf(arm)];
    const standing = vec3.dot(trunk, vec3.normalize(subtract(startOf(leg), midway(footA, footB))));
    const hasFingers = arm.chains[0].slice(2).some((bone) => children[bone].length > 2);
    const size = (leg.length + arm.length + vec3.distance(handA, handB) / 4) / longest;
    const moves = [leg, arm].filter(({ chains }) => chains[0].some((bone) => tree.turned.has(bone))).length;
    const apart = Math.max(vec3.distance(startOf(arm), startOf(leg)) / (leg.length + arm.length) - 1, 0);
    const mismatch = leg.mismatch + arm.mismatch;
    return (
      2 * (names[0] + names[1]) +
      size +
      standing +
      trunk[1] / 2 +
      Number(hasFingers) / 2 +
      moves / 2 -
      4 * mismatch -
      apart
    );
  };
  return best(
    pairs.flatMap((leg) => pairs.map((arm) => ({ leg, arm }))),
    score,
  );
}
