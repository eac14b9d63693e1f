import type { Clip, Track } from '../clip.ts';
import { RigstageError } from '../error.ts';
import { nameJoints } from '../names.ts';
import type { Rig } from '../rig.ts';
import { withFirstClip } from './anatomy.ts';
import { ancestorsOf } from './ancestry.ts';
import { travellingJoints } from './free-joints.ts';
import { findFigure } from './humanoid/find-humanoid.ts';
import { pairBodies } from './humanoid/pair-bodies.ts';
import { transferHumanoid } from './humanoid/transfer-humanoid.ts';
import { readNames } from './joint-names.ts';
import { matchNames } from './match-names.ts';
import { matchStructure } from './match-structure.ts';
import { matchMorphs, transferMorphs } from './morphs.ts';
import { type JointMap, type Overrides, overrideMatches, resolveOverrides } from './overrides.ts';
import { compareSkeletons, copyTracks } from './same-skeleton.ts';
import { isStill } from './sample-clip.ts';
import { transferMatched } from './transfer-matched.ts';

export interface RetargetOptions {
  /** The model's joint for each of the motion's, by name, where the guess is wrong. `null` leaves a joint's motion out. */
  readonly joints?: JointMap;
}

export interface Retargeted {
  /** One for each of the source's, for the target's joints. */
  readonly clips: Clip[];
  /** For each joint of the source that drives one, that joint of the target. */
  readonly matches: ReadonlyMap<number, number>;
  /** `'copied'` is for the same skeleton, `'humanoid'` goes by roles, and `'matched'` by names and structure. */
  readonly method: 'copied' | 'humanoid' | 'matched';
  readonly warnings: string[];
}

interface Plan extends Pick<Retargeted, 'matches' | 'method'> {
  readonly transfer: (clip: Clip) => Track[];
  /** The source's joints that have a role. */
  readonly body?: readonly number[];
}

/** Of keys that are made anew, in all clips. The readers allow as many. */
const MOST_KEYS = 50_000_000;

const jointsOf = (tracks: readonly Track[]): Set<number> => new Set(tracks.map(({ joint }) => joint));

function choosePlan(
  source: Rig,
  target: Rig,
  names: Map<number, number>,
  overrides: Overrides,
  keyed: Set<number>,
  moving: Set<number>,
): Plan {
  const named = overrideMatches(names, overrides);
  const isNamed = 2 * [...moving].filter((joint) => named.has(joint)).length > moving.size;
  const likeness = isNamed
    ? compareSkeletons(source.joints, target.joints, named, keyed, travellingJoints(source))
    : 'other';
  const copied: Plan = {
    method: 'copied',
    matches: named,
    transfer: ({ tracks }) => copyTracks(source, tracks, target, named, likeness === 'posed'),
  };
  if (likeness === 'same') return copied;
  const figures = [findFigure(source), findFigure(withFirstClip(target))];
  // Between two neutral poses, such as a T and an A, the bones may be rolled differently too.
  if (
    likeness === 'posed' &&
    !figures.every((figure) => figure?.stance === 'neutral' && figure.pose === figure.tree.rest)
  )
    return copied;
  const pair = pairBodies([source, target], figures, names, overrides, moving);
  if (pair)
    return {
      method: 'humanoid',
      matches: pair.matches,
      transfer: transferHumanoid(source, target, pair),
      body: Object.values(pair.source.roles),
    };

  const matches = overrideMatches(names, overrides);
  // An animal's legs fork much as a person's do, but are not those.
  if (!figures.some(Boolean)) matchStructure(source.joints, target.joints, matches);
  const chosen = overrideMatches(matches, overrides);
  return { method: 'matched', matches: chosen, transfer: transferMatched(source, target, chosen) };
}

function refuse(source: Rig, target: Rig, matched: number[], unmatched: number[]): never {
  const found = nameJoints(source.joints, matched) || 'none';
  const own = nameJoints(target.joints, target.joints.keys()) || 'none';
  const cause =
    unmatched.length === 0
      ? 'it has no animation. Export it with its clips'
      : `they are not both humanoids, and their skeletons differ. Joints matched: ${found}. Not matched: ${nameJoints(source.joints, unmatched)}. The model's joints are ${own}. If some belong together, pair them in a joint map (the option \`joints\`)`;
  throw new RigstageError('invalid-argument', `No clip of ${source.name} fits ${target.name}: ${cause}.`);
}

/**
 * The clips of `source`, made to fit `target`. Throws `'invalid-argument'` if they cannot be. docs/retargeting.md
 * describes the method.
 */
export function retarget(source: Rig, target: Rig, { joints = {} }: RetargetOptions = {}): Retargeted {
  const tracks = source.clips.flatMap((clip) => clip.tracks);
  const skeletal = tracks.filter(({ property }) => property !== 'weights');
  const keyed = jointsOf(skeletal);
  const changing = jointsOf(skeletal.filter((track) => !isStill(track)));
  const moving = changing.size > 0 ? changing : keyed;
  const { overrides, unknown } = resolveOverrides(source, target, joints);
  const names = matchNames(source.joints, target.joints);
  const morphs = matchMorphs(source, target, overrideMatches(names, overrides));
  const morphed = new Set(
    [...morphs.values()].flatMap((origins) => origins.flatMap((origin) => origin?.[0] ?? [])),
  );
  const unmorphed = [...jointsOf(tracks.filter(({ property }) => property === 'weights'))].filter(
    (joint) => !morphed.has(joint),
  );
  const plan = choosePlan(source, target, names, overrides, keyed, moving);
  const { matches, method } = plan;

  const matched = [...moving].filter((joint) => matches.has(joint));
  const unmatched = [...moving].filter((joint) => !matches.has(joint) && !overrides.has(joint));
  // A motion of many things fits one of them, and a whole body's fits a pair of arms.
  const isEnough =
    matched.length >= unmatched.length || 2 * matches.size >= target.joints.length || overrides.size > 0;
  const fits = moving.size > 0 && (method === 'humanoid' || (matched.length > 0 && isEnough));
  if (!fits && morphs.size === 0) refuse(source, target, matched, [...unmatched, ...unmorphed]);

  let keys = 0;
  const clips = source.clips.map((clip): Clip => {
    const own = fits && clip.tracks.some(({ property }) => property !== 'weights') ? plan.transfer(clip) : [];
    keys += own.reduce((sum, { times }) => sum + times.length, 0);
    if (method !== 'copied' && keys > MOST_KEYS)
      throw new RigstageError(
        'too-large',
        `${source.name} needs over 50 million keys on ${target.name}. Shorten the motion, or load fewer clips.`,
      );
    return { ...clip, tracks: [...own, ...transferMorphs(clip.tracks, target, morphs)] };
  });

  const hints = readNames(source.joints);
  const carriers = ancestorsOf(source.joints, [...matches.keys(), ...(plan.body ?? [])]);
  // A humanoid gets the nearest motion for the parts of a body that it lacks, so only other parts are missed.
  const isMissed = (joint: number): boolean =>
    method === 'copied' ||
    (!carriers.has(joint) && (method === 'matched' || (hints[joint].kind ?? 'accessory') === 'accessory'));
  const lacked = fits ? unmatched.filter(isMissed) : [...moving];
  const warnings = [
    unknown.length > 0 &&
      `joints names some that it lacks: ${unknown.map((name) => JSON.stringify(name)).join(', ')}`,
    lacked.length > 0 &&
      `motion is left out for joints that ${target.name} lacks: ${nameJoints(source.joints, lacked)}`,
    unmorphed.length > 0 &&
      `morphs are left out where ${target.name} has no such targets: ${nameJoints(source.joints, unmorphed)}`,
  ].flatMap((words) => (words ? `${source.name}: ${words}.` : []));
  return { clips, matches, method, warnings };
}
