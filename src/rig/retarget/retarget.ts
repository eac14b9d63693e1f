import type { Clip, Track } from '../clip.ts';
import { RigstageError } from '../error.ts';
import { nameJoints } from '../names.ts';
import type { Rig } from '../rig.ts';
import { choosePlan, type Plan } from './choose-plan.ts';
import { isStill } from './kinematics/sample-clip.ts';
import { readNames } from './match/joint-names.ts';
import { matchNames } from './match/match-names.ts';
import { matchMorphs, transferMorphs } from './match/morphs.ts';
import { type JointMap, overrideMatches, resolveOverrides } from './match/overrides.ts';

export interface RetargetOptions {
  /** The model's joint for each of the motion's, by name, where the guess is wrong. `null` leaves a joint's motion out. */
  readonly joints?: JointMap;
}

export interface Retargeted extends Pick<Plan, 'matches' | 'method'> {
  /** One for each of the source's, for the target's joints. */
  readonly clips: Clip[];
  readonly warnings: string[];
}

/** Of keys that are made anew, in all clips. The readers allow as many. */
const MOST_KEYS = 50_000_000;

const jointsOf = (tracks: readonly Track[]): Set<number> => new Set(tracks.map(({ joint }) => joint));

function refuse(
  source: Rig,
  target: Rig,
  matched: number[],
  unmatched: number[],
  isOtherKind: boolean,
): never {
  const [found, missed] = [matched, unmatched].map((joints) => nameJoints(source.joints, joints) || 'none');
  const own = nameJoints(target.joints, target.joints.keys()) || 'none';
  // Without this, a long list of matches would seem to contradict the refusal.
  const why = isOtherKind ? ', since only one of the two stands as a humanoid' : '';
  const cause =
    matched.length + unmatched.length === 0
      ? 'it has no animation. Export it with its clips'
      : `it moves another kind of skeleton${why}. Joints matched: ${found}. Not matched: ${missed}. The model's joints are ${own}. If some belong together, pair them in a joint map (the option \`joints\`)`;
  throw new RigstageError('invalid-argument', `No clip of ${source.name} fits ${target.name}: ${cause}.`);
}

/**
 * The clips of `source`, made to fit `target`. Throws `'invalid-argument'` if they cannot be. docs/retargeting.md
 * describes the method.
 */
export function retarget(source: Rig, target: Rig, { joints = {} }: RetargetOptions = {}): Retargeted {
  const tracks = source.clips.flatMap((clip) => clip.tracks);
  const skeletal = tracks.filter(({ property }) => property !== 'weights');
  const changing = jointsOf(skeletal.filter((track) => !isStill(track)));
  const moving = changing.size > 0 ? changing : jointsOf(skeletal);
  const { overrides, unknown } = resolveOverrides(source, target, joints);
  const names = matchNames(source.joints, target.joints);
  const morphs = matchMorphs(source, target, overrideMatches(names, overrides));
  const morphed = new Set(
    [...morphs.values()].flatMap((origins) => origins.flatMap((origin) => origin?.[0] ?? [])),
  );
  const unmorphed = [...jointsOf(tracks.filter(({ property }) => property === 'weights'))].filter(
    (joint) => !morphed.has(joint),
  );
  const { matches, method, used, transfer } = choosePlan(source, target, names, overrides, moving);

  const matched = [...moving].filter((joint) => used.has(joint));
  const unmatched = [...moving].filter((joint) => !used.has(joint) && !overrides.has(joint));
  // A motion of many things fits one of them, and a whole body's fits a pair of arms.
  const isEnough =
    method === 'humanoid' ||
    matched.length >= unmatched.length ||
    2 * matches.size >= target.joints.length ||
    overrides.size > 0;
  const fits = transfer !== undefined && matched.length > 0 && isEnough;
  if (!fits && morphs.size === 0) refuse(source, target, matched, [...unmatched, ...unmorphed], !transfer);

  let keys = 0;
  const clips = source.clips.map((clip): Clip => {
    const own = fits && clip.tracks.some(({ property }) => property !== 'weights') ? transfer(clip) : [];
    keys += own.reduce((sum, { times }) => sum + times.length, 0);
    if (method !== 'copied' && keys > MOST_KEYS)
      throw new RigstageError(
        'too-large',
        `${source.name} needs over 50 million keys on ${target.name}. Shorten the motion, or load fewer clips.`,
      );
    return { ...clip, tracks: [...own, ...transferMorphs(clip.tracks, target, morphs)] };
  });

  const hints = readNames(source.joints);
  // A humanoid gets the nearest motion for the parts of a body that it lacks, so only other parts are missed.
  const isMissed = (joint: number): boolean =>
    method !== 'humanoid' || (hints[joint].kind ?? 'accessory') === 'accessory';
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
