import type { Clip, Track } from '../clip.ts';
import type { Rig } from '../rig.ts';
import { withFirstClip } from './anatomy.ts';
import { type Figure, findFigure, hasLimbs } from './humanoid/find/find-humanoid.ts';
import { namedRoles } from './humanoid/find/named-roles.ts';
import { borrowedPose } from './humanoid/find/reference-poses.ts';
import { pairBodies } from './humanoid/pair-bodies.ts';
import { transferHumanoid } from './humanoid/transfer-humanoid.ts';
import { ancestorsOf } from './kinematics/ancestry.ts';
import { matchStructure } from './match/match-structure.ts';
import { type Overrides, overrideMatches } from './match/overrides.ts';
import { compareSkeletons, copyTracks, isRenamed } from './match/same-skeleton.ts';
import { matchRoles, SIDES } from './roles.ts';
import { transferMatched } from './transfer/transfer-matched.ts';

/** How the clips of one rig are given to another. */
export interface Plan {
  /** `'copied'` is for the same skeleton, `'humanoid'` goes by roles, and `'matched'` by names and structure. */
  readonly method: 'copied' | 'humanoid' | 'matched';
  /** For each joint of the source that drives one, that joint of the target. */
  readonly matches: ReadonlyMap<number, number>;
  /** The source's joints whose motion reaches the target, by a match or through other joints. */
  readonly used: ReadonlySet<number>;
  /** Missing if the rigs are of kinds that share no motion, whatever their names. */
  readonly transfer?: (clip: Clip) => Track[];
}

/** The joints whose distance from their parents is the length of a limb's bone. */
function limbEnds(figure: Figure | undefined): Set<number | undefined> {
  const ends = SIDES.flatMap((side) =>
    (['LowerArm', 'Hand', 'LowerLeg', 'Foot'] as const).map((role) => figure?.roles[`${side}${role}`]),
  );
  return new Set(ends.filter((joint) => !figure?.tree.attachments.has(joint ?? -1)));
}

function copy(source: Rig, target: Rig, matches: ReadonlyMap<number, number>, holdsPose: boolean): Plan {
  const transfer = ({ tracks }: Clip): Track[] => copyTracks(source, tracks, target, matches, holdsPose);
  return { method: 'copied', matches, used: new Set(matches.keys()), transfer };
}

/** `names` pairs the joints that are named alike, and `moving` are those that the source's clips move. */
export function choosePlan(
  source: Rig,
  target: Rig,
  names: ReadonlyMap<number, number>,
  overrides: Overrides,
  moving: ReadonlySet<number>,
): Plan {
  const named = overrideMatches(names, overrides);
  const to = findFigure(withFirstClip(target));
  const isNamed = 2 * [...moving].filter((joint) => named.has(joint)).length > moving.size;
  const likeness = isNamed ? compareSkeletons(source, target.joints, named, limbEnds(to)) : 'other';
  if (likeness !== 'other') return copy(source, target, named, likeness === 'posed');
  if (!isNamed && overrides.size === 0 && isRenamed(source.joints, target.joints))
    return copy(source, target, new Map(source.joints.map((_, joint) => [joint, joint])), false);

  const from = findFigure(source, {
    mayCrouch: Boolean(to) && source.parts.length === 0,
    fallback: () => (to?.poseKind === 'neutral' ? borrowedPose(source.joints, to.pose, names) : undefined),
  });
  const pair = pairBodies([source, target], [from, to], names, overrides, moving);
  if (pair) {
    const used = ancestorsOf(source.joints, [...pair.matches.keys(), ...Object.values(pair.source.roles)]);
    return {
      method: 'humanoid',
      matches: pair.matches,
      used,
      transfer: transferHumanoid(source, target, pair),
    };
  }

  const [fromRoles, toRoles] = [
    from?.roles ?? namedRoles(source.joints),
    to?.roles ?? namedRoles(target.joints),
  ];
  // What has four limbs and is no humanoid is an animal, whose legs are not a person's arms. One that was
  // saved as it reared may itself have passed for a humanoid.
  const isOtherKind =
    Boolean(from ?? to) &&
    !(isNamed && (from ?? to)?.poseKind === 'posed') &&
    hasLimbs(from ? toRoles : fromRoles) &&
    overrides.size === 0;
  const guesses = overrideMatches(
    from || to ? overrideMatches(names, matchRoles(fromRoles, toRoles)) : names,
    overrides,
  );
  if (!from && !to) matchStructure(source.joints, target.joints, guesses);
  const matches = overrideMatches(guesses, overrides);
  const used = ancestorsOf(source.joints, matches.keys());
  return {
    method: 'matched',
    matches,
    used,
    transfer: isOtherKind ? undefined : transferMatched(source, target, matches),
  };
}
