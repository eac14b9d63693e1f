import { vec3 } from 'wgpu-matrix';
import type { Motion } from '../../kinematics/motion.ts';
import { best } from '../../kinematics/statistics.ts';
import type { Kind } from '../../match/joint-names.ts';
import type { BoneTree } from './bone-tree.ts';
import type { LimbKind } from './limb-pairs.ts';

/** The shoulder or hip, the elbow or knee, and the wrist or ankle, with the joints before and after them. */
export interface LimbJoints {
  readonly collar?: number;
  readonly upper: number;
  readonly lower?: number;
  readonly end?: number;
  readonly toes?: number;
}

const NAMED: Record<LimbKind, readonly [upper: Kind, lower: Kind, end: Kind]> = {
  arm: ['upperArm', 'lowerArm', 'hand'],
  leg: ['upperLeg', 'lowerLeg', 'foot'],
};
/** A limb starts at least this share of its length from the body's middle. A collar bone starts nearer. */
const NARROWEST = { arm: 0.12, leg: 0.03 };
/** The most that one half of a limb is longer than the other. */
const MOST_UNEVEN = 2.5;

/** Names the joints of one limb's chain. `twin` is the other side's. */
export function findLimbJoints(
  tree: BoneTree,
  pose: Motion,
  limb: LimbKind,
  chain: number[],
  twin: number[],
): LimbJoints {
  const { hints, children, lengths, tips } = tree;
  const kinds = chain.map((bone) => hints[bone].kind);
  const tip = tips.get(chain[chain.length - 1]);
  const places = [...chain.map((bone) => pose.position(bone)), ...(tip ? [pose.point(tip)] : [])];
  const span = (from: number, to: number): number => vec3.distance(places[from], places[to]);
  const travelled = [0];
  for (let i = 1; i < places.length; i++) travelled.push(travelled[i - 1] + span(i - 1, i));
  const total = Math.min(lengths[chain[0]], lengths[twin[0]]);
  const named = NAMED[limb].map((kind) => kinds.indexOf(kind));
  const halfWidth = (i: number): number =>
    vec3.distance(places[i], pose.position(twin[Math.min(i, twin.length - 1)])) / 2;
  const branches = (i: number): number =>
    children[chain[i]].filter((child) => hints[child].kind !== 'twist').length;
  const fan = chain.findIndex((_, i) => travelled[i] > total / 2 && branches(i) > 2);

  const score = (joints: number[]): number => {
    const [upper, lower, end] = joints;
    const [first, second] = [span(upper, lower), span(lower, end)];
    const length = first + second;
    const names = joints.filter((joint, i) => joint === named[i]).length;
    const unevenness = Math.abs(Math.log(first / second));
    const isFolded = limb === 'leg' && span(upper, end) < 0.85 * length && names < 2;
    const isMisnamed =
      kinds[upper] === 'collar' ||
      kinds[lower] === 'end' ||
      kinds[lower] === 'foot' ||
      kinds[lower] === 'twist';
    if (!(length > 0) || isFolded || isMisnamed || (!(unevenness < Math.log(MOST_UNEVEN)) && names < 3))
      return Number.NEGATIVE_INFINITY;
    const skipped = kinds.slice(upper, end).filter((kind) => kind !== 'twist').length - 2;
    const detour = (travelled[end] - travelled[upper]) / length - 1;
    const bend = limb === 'leg' ? 5 * (1 - span(upper, end) / length) : 0;
    const isCentral = halfWidth(upper) < NARROWEST[limb] * length;
    const isPastEnd =
      (fan >= 0 && end > fan) ||
      travelled[end] > 1.3 * total ||
      ['finger', 'toes'].includes(kinds[end] as Kind);
    const shape =
      3 * Math.min(length / total, 1) - bend - Math.min(unevenness, 2) - 0.35 * skipped - 8 * detour;
    const isAtFan = fan >= end && span(end, fan) < 0.08 * length;
    const endsAtTip = end === (limb === 'leg' ? places.length - 1 : chain.length) && skipped > 0;
    const faults = 1.5 * Number(isCentral) + Number(isPastEnd) + 0.6 * Number(endsAtTip);
    return 2 * names + shape + Number(isAtFan) / 2 - faults;
  };
  const triples: number[][] = [];
  for (let upper = 0; upper < places.length; upper++)
    for (let lower = upper + 1; lower < places.length; lower++)
      for (let end = lower + 1; end < places.length; end++) triples.push([upper, lower, end]);

  const isCollar = (i: number): boolean =>
    kinds[i] === 'collar' || (kinds[i] === 'shoulder' && kinds[i + 1] === 'arm');
  const plain = Math.max(named[0], chain.length > 1 && isCollar(0) ? 1 : 0);
  const [upper, lower, end] = best(triples, score) ?? [plain, named[1], named[2] < 0 ? plain + 1 : named[2]];
  // Fingers that hang straight from a forearm leave it without a hand.
  const hasEnd = end > upper && kinds[end] !== 'end' && kinds[end] !== 'palm' && kinds[end] !== 'finger';
  const toes = Math.max(kinds.indexOf('toes'), end + 1);
  const hasToes =
    limb === 'leg' && hasEnd && toes < chain.length && kinds[toes] !== 'end' && branches(end) < 3;
  return {
    collar: limb === 'arm' && upper > 0 ? chain[0] : undefined,
    upper: chain[upper],
    lower: lower > upper ? chain[lower] : undefined,
    end: hasEnd ? chain[end] : undefined,
    toes: hasToes ? chain[toes] : undefined,
  };
}
