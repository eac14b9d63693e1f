import { vec3 } from 'wgpu-matrix';
import type { Motion } from '../../kinematics/motion.ts';
import { best } from '../../kinematics/statistics.ts';
import { FINGERS, type Finger } from '../../roles.ts';
import { type BoneTree, chainFrom } from './bone-tree.ts';

const NAMES: Record<Finger, RegExp> = {
  Thumb: /thumb|親/,
  Index: /index|point|人/,
  Middle: /\bmid|中/,
  Ring: /\bring|薬/,
  Little: /pinky|little|small|小/,
};
/** Which fingers a hand has, by how many there are besides the thumb. */
const SPREADS: readonly (readonly Finger[])[] = [
  [],
  ['Middle'],
  ['Index', 'Ring'],
  ['Index', 'Middle', 'Little'],
  FINGERS.slice(1),
];
const MOST_BRANCHES = 12;

/** The chains that fan out from a bone. One that forks again, such as a palm, gives a chain for each fork. */
function branchesOf(tree: BoneTree, bone: number, depth = 0): number[][] {
  return tree.children[bone].slice(0, MOST_BRANCHES).flatMap((child) => {
    const chain = chainFrom(tree, child);
    const fork = chain.slice(0, 2).find((joint) => tree.children[joint].length > 1);
    return fork !== undefined && depth < 2 ? branchesOf(tree, fork, depth + 1) : [chain];
  });
}

/** The joints of each finger of a hand, from the knuckle outwards: three at most. */
export function findFingers(tree: BoneTree, pose: Motion, hand: number): Map<Finger, number[]> {
  const { hints } = tree;
  const fromWrist = (joint: number): number => vec3.distance(pose.position(joint), pose.position(hand));
  const nameOf = (chain: number[]): Finger | undefined =>
    FINGERS.find((finger) => chain.some((joint) => NAMES[finger].test(hints[joint].words)));
  const isPartOf = (joint: number): boolean => !['end', 'twist', 'hand'].includes(hints[joint].kind ?? '');
  const chains = branchesOf(tree, hand)
    .map((chain) => chain.filter(isPartOf))
    .filter((chain) => chain.length > 1 || hints[chain[0]]?.kind === 'finger');

  // A bone within the palm starts nearer to the wrist than it is long.
  const fromKnuckle = (chain: number[]): number[] =>
    chain.length > 1 &&
    (hints[chain[0]].kind === 'palm' || (chain.length > 3 && 2 * fromWrist(chain[0]) < fromWrist(chain[1])))
      ? chain.slice(1)
      : chain;

  const fingers = new Map<Finger, number[]>();
  for (const chain of chains.toReversed()) {
    const name = nameOf(chain);
    if (name) fingers.set(name, chain);
  }
  const unnamed = chains.filter((chain) => !nameOf(chain));
  const secondOf = (chain: number[]): number => chain[1] ?? chain[0];
  if (fingers.size === 0 && unnamed.length > 1)
    fingers.set('Thumb', best(unnamed, (chain) => -fromWrist(secondOf(chain))) as number[]);
  const thumb = fingers.get('Thumb');
  if (fingers.size === (thumb ? 1 : 0)) {
    const fromThumb = (chain: number[]): number =>
      vec3.distance(pose.position(fromKnuckle(chain)[0]), pose.position(thumb ? secondOf(thumb) : hand));
    const others = unnamed.filter((chain) => chain !== thumb).sort((a, b) => fromThumb(a) - fromThumb(b));
    for (const [i, name] of SPREADS[Math.min(others.length, 4)].entries()) fingers.set(name, others[i]);
  }
  return new Map(
    [...fingers].map(([name, chain]) => [name, (name === 'Thumb' ? chain : fromKnuckle(chain)).slice(0, 3)]),
  );
}
