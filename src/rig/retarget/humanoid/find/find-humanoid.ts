import { vec3 } from 'wgpu-matrix';
import { memoize } from '../../../memoize.ts';
import type { Joint, Rig } from '../../../rig.ts';
import { Motion, type Point } from '../../kinematics/motion.ts';
import { midway, type Series, subtract } from '../../kinematics/series.ts';
import { type Humanoid, SIDES, type Side } from '../../roles.ts';
import { type BoneTree, buildBoneTree } from './bone-tree.ts';
import { guessRoles } from './guess-roles.ts';
import type { LimbKind } from './limb-pairs.ts';
import { bindPose, meanPose } from './reference-poses.ts';

/** A humanoid in a skeleton, and the pose in which it was recognised. */
export interface Figure {
  readonly tree: BoneTree;
  readonly roles: Humanoid;
  readonly pose: Motion;
  /** `'neutral'` is a symmetrical stand, such as a T or an A. `'posed'` is any other stand, and `'mean'` that of the clips. */
  readonly poseKind: 'neutral' | 'posed' | 'mean';
}

export interface Limb {
  readonly upper: number;
  readonly lower?: number;
  /** The hand or foot. */
  readonly end?: number;
  /** The wrist or ankle, or where the limb ends without one. Missing if nothing shows that. */
  readonly tip?: Point;
}

/** The cosine between trunk and legs above which a figure stands, or crouches, on two legs. On four it is near 0. */
const [STANDING, CROUCHING] = [0.55, 0.2];
/** How far a joint may lie from its twin's mirror image, as a share of the distance from feet to shoulders. */
const SYMMETRY = 0.06;
/** At ease, the sine of the most that an upper arm or thigh points ahead, and the cosine of the most that its joint bends. */
const [MOST_AHEAD, MOST_BEND] = [0.5, 0.35];

export function hasLimbs(roles: Humanoid): boolean {
  const limbs = SIDES.flatMap((side) => [roles[`${side}UpperArm`], roles[`${side}UpperLeg`]]);
  return [roles.hips, ...limbs].every((joint) => joint !== undefined);
}

export function limbOf({ tree, roles }: Pick<Figure, 'tree' | 'roles'>, side: Side, kind: LimbKind): Limb {
  const name = kind === 'arm' ? 'Arm' : 'Leg';
  const upper = roles[`${side}Upper${name}`] as number;
  const lower = roles[`${side}Lower${name}`];
  const end = roles[kind === 'arm' ? (`${side}Hand` as const) : (`${side}Foot` as const)];
  const last = lower ?? upper;
  const next = end ?? tree.children[last][0];
  return { upper, lower, end, tip: next === undefined ? tree.tips.get(last) : { joint: next } };
}

/** The places, in a motion, of a role's left and right joints. */
export function placesOf(roles: Humanoid, motion: Motion, role: 'UpperArm' | 'UpperLeg'): [Series, Series] {
  return [motion.position(roles[`left${role}`] as number), motion.position(roles[`right${role}`] as number)];
}

/** From the hips to the shoulders, and from the feet to the hips. */
export function bodyLines(
  figure: Pick<Figure, 'tree' | 'roles'>,
  pose: Motion,
): { trunk: Series; legs: Series } {
  const hips = midway(...placesOf(figure.roles, pose, 'UpperLeg'));
  const trunk = subtract(midway(...placesOf(figure.roles, pose, 'UpperArm')), hips);
  const [left, right] = SIDES.map((side) => limbOf(figure, side, 'leg').tip);
  return { trunk, legs: left && right ? subtract(hips, midway(pose.point(left), pose.point(right))) : trunk };
}

function isSymmetrical(figure: Pick<Figure, 'tree' | 'roles'>, pose: Motion, size: number): boolean {
  const [left, right] = placesOf(figure.roles, pose, 'UpperLeg');
  const across = vec3.normalize(subtract(left, right));
  const middle = midway(left, right);
  return (['arm', 'leg'] as const).every((kind) => {
    const [own, twin] = SIDES.map((side) => limbOf(figure, side, kind));
    return (['upper', 'lower', 'end'] as const).every((part) => {
      if (own[part] === undefined || twin[part] === undefined) return true;
      const place = pose.position(own[part]);
      const mirrored = vec3.addScaled(place, across, -2 * vec3.dot(subtract(place, middle), across));
      return vec3.distance(mirrored, pose.position(twin[part])) < SYMMETRY * size;
    });
  });
}

const meanMotion = /* @__PURE__ */ memoize((rig: Rig) => new Motion(meanPose(rig) ?? rig.joints));

function statedRoles(joints: readonly Joint[]): Humanoid | undefined {
  const roles = Object.fromEntries(
    joints.flatMap(({ role }, joint) => (role ? [[role, joint]] : [])).reverse(),
  );
  return hasLimbs(roles) ? roles : undefined;
}

/** Whether the arms hang or are held out, and the legs are under the trunk, as a modeller leaves them. */
function isAtEase(figure: Pick<Figure, 'tree' | 'roles'>, pose: Motion, up: Series): boolean {
  const ahead = vec3.normalize(vec3.cross(subtract(...placesOf(figure.roles, pose, 'UpperLeg')), up));
  return (['arm', 'leg'] as const).every((kind) => {
    const { upper, lower, tip } = limbOf(figure, 'left', kind);
    if (lower === undefined || !tip) return true;
    const first = vec3.normalize(subtract(pose.position(lower), pose.position(upper)));
    const second = vec3.normalize(subtract(pose.point(tip), pose.position(lower)));
    return Math.abs(vec3.dot(first, ahead)) < MOST_AHEAD && vec3.dot(first, second) > MOST_BEND;
  });
}

/** Whether the hands are well above the feet, which those of an animal on four legs are not. */
function hasFreeHands(figure: Pick<Figure, 'tree' | 'roles'>, pose: Motion, legs: Series): boolean {
  const [hand, foot] = (['arm', 'leg'] as const).map((kind) => limbOf(figure, 'left', kind).tip);
  return (
    Boolean(hand && foot) &&
    vec3.dot(subtract(pose.point(hand as Point), pose.point(foot as Point)), legs) > 0.4 * vec3.lengthSq(legs)
  );
}

interface FigureOptions {
  /** Without these, the rig's own table is believed, or else they are guessed. */
  readonly roles?: Humanoid;
  /** Only a file of motion is saved in a crouch. A model that is built so is a bird or a dinosaur. */
  readonly mayCrouch?: boolean;
  /** Gives a neutral pose to use if the rig has none. */
  readonly fallback?: () => readonly Joint[] | undefined;
}

/** The humanoid in a rig, if it has two arms and stands on two legs. */
export function findFigure(
  rig: Rig,
  { roles: given = statedRoles(rig.joints), mayCrouch, fallback }: FigureOptions = {},
): Figure | undefined {
  const tree = buildBoneTree(rig);
  const mean = (): Motion => meanMotion(rig);
  const recognise = (pose: Motion): Figure | undefined => {
    const roles = given ?? guessRoles(tree, pose, mean);
    if (!roles) return undefined;
    const figure = { tree, roles };
    const { trunk, legs } = bodyLines(figure, pose);
    // Legs that are laid out in opposite directions point nowhere.
    if (vec3.length(legs) < 0.2 * tree.lengths[roles.leftUpperLeg as number]) return undefined;
    const cosine = vec3.dot(vec3.normalize(trunk), vec3.normalize(legs));
    const stands = cosine > STANDING;
    if (!stands && !(mayCrouch && cosine > CROUCHING && hasFreeHands(figure, pose, legs))) return undefined;
    const isNeutral =
      stands &&
      isSymmetrical(figure, pose, vec3.length(trunk) + vec3.length(legs)) &&
      isAtEase(figure, pose, vec3.add(trunk, legs));
    return { ...figure, pose, poseKind: isNeutral ? 'neutral' : 'posed' };
  };

  const atRest = recognise(tree.rest);
  if (atRest?.poseKind === 'neutral') return atRest;
  const recogniseIn = (joints: readonly Joint[] | undefined): Figure | undefined =>
    joints && recognise(new Motion(joints));
  const bound = recogniseIn(bindPose(rig));
  if (bound?.poseKind === 'neutral') return bound;
  // The zero pose of some motion capture lays every bone along one axis, where legs can pass for arms.
  const [posed, moving] = [atRest ?? bound, recognise(mean())];
  if (posed && (!moving || moving.roles.hips === posed.roles.hips)) {
    const borrowed = recogniseIn(fallback?.());
    return borrowed?.poseKind === 'neutral' ? borrowed : posed;
  }
  if (moving) return { ...moving, poseKind: 'mean' };
  return given && { tree, roles: given, pose: tree.rest, poseKind: 'posed' };
}
