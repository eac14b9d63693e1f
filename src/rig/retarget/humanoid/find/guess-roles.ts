import { vec3 } from 'wgpu-matrix';
import type { Motion } from '../../kinematics/motion.ts';
import { midway, type Series, subtract } from '../../kinematics/series.ts';
import { fingerRoles, type Humanoid, type HumanoidRole, SIDES } from '../../roles.ts';
import type { BoneTree } from './bone-tree.ts';
import { findFingers } from './fingers.ts';
import { findLimbJoints, type LimbJoints } from './limb-joints.ts';
import { findLimbs, type LimbKind } from './limb-pairs.ts';
import { findTrunk } from './trunk.ts';

/** Toes that reach this share of a leg's length ahead leave no doubt of the facing, whatever the names say. */
const CLEAR_TOES = 0.08;

const clamp = (value: number): number => Math.min(Math.max(value, -1), 1) || 0;

/** Above 0 if the first of the legs is the left one, by their names and by where toes and knees point. */
function leftEvidence(
  tree: BoneTree,
  pose: Motion,
  moving: () => Motion,
  legs: LimbJoints[],
  up: Series,
): number {
  const { hints, children, tips } = tree;
  const aheadIn = (motion: Motion): Series =>
    vec3.normalize(vec3.cross(subtract(motion.position(legs[0].upper), motion.position(legs[1].upper)), up));
  const ahead = aheadIn(pose);
  let evidence = 0;
  for (const [i, { upper, lower, end, toes }] of legs.entries()) {
    const { side } = hints[upper];
    if (side) evidence += side === SIDES[i] ? 1 : -1;
    if (end === undefined) continue;
    const toe = toes ?? children[end][0];
    const foot = subtract(
      pose.point(toe === undefined ? (tips.get(end) ?? { joint: end }) : { joint: toe }),
      pose.position(end),
    );
    const length = vec3.distance(pose.position(upper), pose.position(end));
    evidence += (toes === undefined ? 0.6 : 1.5) * clamp(vec3.dot(foot, ahead) / (CLEAR_TOES * length));
    if (side || toes !== undefined || lower === undefined) continue;
    // Knees bend forwards. The hips' frame is taken from the same pose, in which they may have turned.
    const bent = moving();
    const knee = subtract(bent.position(lower), midway(bent.position(upper), bent.position(end)));
    evidence += 0.4 * clamp(vec3.dot(knee, aheadIn(bent)) / (0.05 * length));
  }
  // With nothing else to go by, a figure faces +Z as glTF asks, or -Y when Z is up.
  return evidence + 0.1 * (ahead[2] - ahead[1] + ahead[0] / 2);
}

/** Finds the roles from names, hierarchy and the shape in `pose`. `moving` gives a pose typical of the figure's clips. */
export function guessRoles(tree: BoneTree, pose: Motion, moving: () => Motion): Humanoid | undefined {
  const pairs = findLimbs(tree, pose);
  if (!pairs) return undefined;
  const [legs, arms] = (['leg', 'arm'] satisfies LimbKind[]).map((kind) => {
    const { chains } = pairs[kind];
    return chains.map((chain, i) => findLimbJoints(tree, pose, kind, chain, chains[1 - i]));
  });
  const [hipJoints, shoulders] = [legs, arms].map((limbs) => limbs.map(({ upper }) => pose.position(upper)));
  const up = vec3.normalize(subtract(midway(shoulders[0], shoulders[1]), midway(hipJoints[0], hipJoints[1])));
  if (vec3.dot(subtract(hipJoints[0], hipJoints[1]), subtract(shoulders[0], shoulders[1])) < 0)
    arms.reverse();
  if (leftEvidence(tree, pose, moving, legs, up) < 0) for (const limbs of [legs, arms]) limbs.reverse();

  const roles: Partial<Record<HumanoidRole, number>> = findTrunk(tree, pose, pairs, up);
  for (const [i, side] of SIDES.entries()) {
    const [arm, leg] = [arms[i], legs[i]];
    roles[`${side}Shoulder`] = arm.collar;
    roles[`${side}UpperArm`] = arm.upper;
    roles[`${side}LowerArm`] = arm.lower;
    roles[`${side}Hand`] = arm.end;
    roles[`${side}UpperLeg`] = leg.upper;
    roles[`${side}LowerLeg`] = leg.lower;
    roles[`${side}Foot`] = leg.end;
    roles[`${side}Toes`] = leg.toes;
    const hand = arm.end ?? arm.lower;
    for (const [finger, joints] of hand === undefined ? [] : findFingers(tree, pose, hand))
      for (const [bone, joint] of joints.entries()) roles[fingerRoles(side, finger)[bone]] = joint;
  }
  return Object.fromEntries(Object.entries(roles).filter(([, joint]) => joint !== undefined));
}
