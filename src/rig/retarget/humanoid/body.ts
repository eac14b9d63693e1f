import { vec3 } from 'wgpu-matrix';
import type { Bounds, Rig } from '../../rig.ts';
import { isWithin } from '../kinematics/ancestry.ts';
import { cosineOf, FORWARD, snapToAxis, UP } from '../kinematics/axes.ts';
import { Motion, type Point } from '../kinematics/motion.ts';
import { previewClips } from '../kinematics/sample-clip.ts';
import { add, invert, midway, rotate, type Series, subtract, valueAt } from '../kinematics/series.ts';
import { quantile } from '../kinematics/statistics.ts';
import { SIDES, type Side } from '../roles.ts';
import { lengthwise } from './find/facing.ts';
import { bodyLines, type Figure, type Limb, limbOf, placesOf } from './find/find-humanoid.ts';
import { soleUpInPose, tPose } from './t-pose.ts';

export interface Leg extends Limb {
  readonly tip: Point;
  /** The ball of the foot. With no foot, it is `tip`. */
  readonly toe: Point;
  /** Above the ground, when the foot is flat on it. */
  readonly ankleHeight: number;
  readonly toeHeight: number;
}

/** A figure's measures. All are on the standard axes, in its own units. */
export interface Body extends Figure {
  /** From the standard axes to the file's. */
  readonly frame: Series;
  readonly tPose: Motion;
  /** Left, then right. */
  readonly legs: readonly Leg[];
  /** From hip to ankle. */
  readonly legLength: number;
  /** The place on the ground beneath the hips, at rest. */
  readonly origin: Series;
  /** The ground's height in the figure's own clips. */
  readonly ground: number;
}

/** A person's proportions, as shares of the leg's length, for a skeleton that does not show its own. */
const [ANKLE_HEIGHT, TOE_HEIGHT, TOE_REACH] = [0.09, 0.02, 0.16];
/** As shares of the leg's length: a foot this near to a height stands on it, and an ankle this high stands on 0. */
const [ON_GROUND, HIGHEST_ANKLE] = [0.1, 0.3];
/** Degrees. Feet that clips tilt less than this, when they are lowest, were flat in the figure's pose. */
const CLEAR_TILT = 12;
/** As shares of the leg's length: how far a capture's floor may be from 0, and from where on it is the hips that are at 0. */
const [UNEVEN_FLOOR, SUNKEN] = [0.06, 0.7];
const GROUND_FRAMES = 120;

type Previews = ReturnType<typeof previewClips>;

/** Up, in a foot's own axes, in the frames where it bears the figure. */
function findSoleUp(figure: Figure, side: Side, previews: Previews): Series | undefined {
  const { upper, end } = limbOf(figure, side, 'leg');
  if (end === undefined) return undefined;
  const frames = previews.flatMap(({ motion, count }) => {
    const legs = subtract(motion.position(upper), motion.position(end));
    const ups = rotate(invert(motion.rotation(end)), UP);
    return Array.from({ length: count }, (_, frame) => ({
      height: valueAt(motion.position(end), 3, frame)[1],
      isUpright: vec3.normalize(valueAt(legs, 3, frame))[1] > cosineOf(30),
      up: valueAt(ups, 3, frame),
    })).filter(({ isUpright }) => isUpright);
  });
  if (frames.length === 0) return undefined;
  const low = quantile(
    frames.map(({ height }) => height),
    0.3,
  );
  const up = vec3.normalize(
    frames.reduce((sum, { height, up }) => (height > low ? sum : add(sum, up)), vec3.create()),
  );
  return figure.poseKind !== 'neutral' || vec3.dot(up, soleUpInPose(figure, end)) < cosineOf(CLEAR_TILT)
    ? up
    : undefined;
}

/** How far a box reaches in a direction. */
function extentAlong({ min, max }: Bounds, direction: Series): number {
  return direction.reduce((sum, part, i) => sum + Math.max(part * min[i], part * max[i]), 0);
}

/** How far the mesh reaches below a leg's tip at rest, if the leg carries one. */
function soleDepth(figure: Figure, { upper, lower, end }: Limb, tip: Point): number | undefined {
  const { boxes, parents, rest } = figure.tree;
  const up = snapToAxis(lengthwise(figure, rest));
  const soles = [...boxes]
    .filter(([joint]) => isWithin(parents, joint, end ?? lower ?? upper))
    .map(([, box]) => -extentAlong(box, vec3.negate(up)));
  if (soles.length === 0 || figure.poseKind === 'mean') return undefined;
  return Math.max(vec3.dot(rest.point(tip), up) - Math.min(...soles), 0);
}

function measureLeg(figure: Figure, side: Side, pose: Motion, standing: Motion): Leg {
  const limb = limbOf(figure, side, 'leg');
  const { upper, lower, end } = limb;
  // A leg of which nothing shows the end reaches the ground at 0, or else is as long as the trunk.
  const last = lower ?? upper;
  const drop =
    standing.position(last)[1] > 0 ? standing.position(last)[1] : vec3.length(bodyLines(figure, pose).trunk);
  const tip = limb.tip ?? pose.pointAt(last, add(pose.position(last), UP, -drop));
  const ankle = pose.point(tip);
  const depth = soleDepth(figure, limb, tip);
  if (end === undefined) return { ...limb, tip, toe: tip, ankleHeight: depth ?? 0, toeHeight: depth ?? 0 };

  const length = vec3.distance(pose.position(upper), ankle);
  const toeJoint = figure.roles[`${side}Toes`] ?? figure.tree.children[end][0];
  const toeDrop = toeJoint === undefined ? undefined : ankle[1] - pose.position(toeJoint)[1];
  const aboveZero = standing.position(end)[1];
  const isOnZero =
    figure.poseKind === 'neutral' && aboveZero > (toeDrop ?? 0) && aboveZero < HIGHEST_ANKLE * length;
  const guessed = toeDrop === undefined ? ANKLE_HEIGHT * length : toeDrop + TOE_HEIGHT * length;
  const ankleHeight = depth ?? (isOnZero ? aboveZero : guessed);
  const box = figure.tree.boxes.get(end);
  if (toeJoint !== undefined && (figure.roles[`${side}Toes`] !== undefined || !box)) {
    const toeHeight = ankleHeight - (toeDrop ?? 0);
    return { ...limb, tip, toe: pose.pointAt(end, pose.position(toeJoint)), ankleHeight, toeHeight };
  }
  // A foot that cannot bend rolls over the front of its sole.
  const ahead = rotate(invert(standing.rotation(-1)), FORWARD);
  const reach = box
    ? extentAlong(box, ahead) - vec3.dot(figure.tree.rest.position(end), ahead)
    : TOE_REACH * length;
  const toe = pose.pointAt(end, add(add(ankle, UP, -ankleHeight), FORWARD, Math.max(reach, 0)));
  return { ...limb, tip, toe, ankleHeight, toeHeight: 0 };
}

/** The height of the lower of a foot's heel and ball, in each of `count` frames. */
export function soleHeights(
  { tip, toe, ankleHeight, toeHeight }: Leg,
  motion: Motion,
  count: number,
): Float32Array {
  const [ankles, toes] = [motion.point(tip), motion.point(toe)];
  const heights = new Float32Array(count);
  for (let frame = 0; frame < count; frame++) {
    const at = 3 * frame + 1;
    heights[frame] = Math.min((ankles[at] ?? ankles[1]) - ankleHeight, (toes[at] ?? toes[1]) - toeHeight);
  }
  return heights;
}

/** The height at which the clips' feet come down, typically. NaN without clips in which the figure is upright. */
function findFooting(
  figure: Figure,
  legs: readonly Leg[],
  legLength: number,
  atRest: number,
  previews: Previews,
): number {
  const lows = previews.flatMap(({ motion, count }) => {
    const [left, right] = legs.map((leg) => soleHeights(leg, motion, count));
    const bodies = lengthwise(figure, motion);
    const heights = left
      .map((height, frame) => Math.min(height, right[frame]))
      .filter((_, frame) => vec3.normalize(valueAt(bodies, 3, frame))[1] > cosineOf(45));
    const lowest = quantile(heights, 0.03);
    if (Math.abs(Math.min(...heights) - atRest) < (ON_GROUND / 20) * legLength) return atRest;
    return heights.length > 0
      ? quantile(
          heights.filter((height) => height <= lowest + (ON_GROUND / 3) * legLength),
          0.5,
        )
      : [];
  });
  return quantile(lows, 0.5);
}

/** `frame` is from `findFrame`. A target that stands on the ground at rest has no need of its own clips. */
export function measureBody(rig: Rig, figure: Figure, frame: Series, use: 'source' | 'target'): Body {
  const standing = new Motion(rig.joints, { frame: invert(frame) });
  const hips = midway(...placesOf(figure.roles, standing, 'UpperLeg'));
  const { legs: toHips } = bodyLines(figure, standing);
  const standsAtRest = figure.poseKind !== 'mean' && snapToAxis(lengthwise(figure, standing)) === UP;
  const restAnkle = hips[1] - toHips[1];
  // A figure that was modelled on the ground has flat feet. The zero pose of motion capture need not.
  const isModelled = standsAtRest && figure.poseKind === 'neutral' && restAnkle > -ON_GROUND * toHips[1];
  const isOnZero = isModelled && restAnkle < HIGHEST_ANKLE * toHips[1];
  const previews = use === 'target' && isOnZero ? [] : previewClips(rig, GROUND_FRAMES, invert(frame));
  const pose = tPose(
    figure,
    SIDES.map((side) => (isModelled ? undefined : findSoleUp(figure, side, previews))),
  );
  const legs = SIDES.map((side) => measureLeg(figure, side, pose, standing));
  const legLength = legs.reduce(
    (sum, { upper, tip }) => sum + vec3.distance(pose.position(upper), pose.point(tip)) / 2,
    0,
  );

  const atRest = standsAtRest
    ? Math.min(...legs.map((leg) => standing.point(leg.tip)[1] - leg.ankleHeight))
    : 0;
  const footing = findFooting(figure, legs, legLength, atRest, previews);
  const isNear = (height: number): boolean => Math.abs(footing - height) < ON_GROUND * legLength;
  // A figure that stands on 0 at rest shows its ground, and its feet may well leave that: it jumps, hangs or swims.
  const gap = (footing - atRest) / legLength;
  const isShown = isOnZero && Math.abs(gap) > UNEVEN_FLOOR && gap > -SUNKEN;
  const ground = Number.isNaN(footing) || isShown ? atRest : footing;
  const restsAtEase = figure.poseKind === 'neutral' && figure.pose === figure.tree.rest;
  const floor =
    (isNear(0) && !isNear(atRest)) || (!restsAtEase && Math.abs(atRest) < SUNKEN * legLength) ? 0 : atRest;
  // Where a file was saved in the middle of a move, a step from the origin belongs to that move.
  const isPlaced =
    standsAtRest &&
    figure.poseKind === 'neutral' &&
    (restsAtEase || Math.hypot(hips[0], hips[2]) > legLength);
  const origin = Float32Array.of(isPlaced ? hips[0] : 0, floor, isPlaced ? hips[2] : 0);
  return { ...figure, frame, tPose: pose, legs, legLength, origin, ground };
}
