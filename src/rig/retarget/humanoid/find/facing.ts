import { vec3 } from 'wgpu-matrix';
import type { Rig, Vec3 } from '../../../rig.ts';
import { across, FORWARD, frameOf, LEFT, snapToAxis, UP } from '../../kinematics/axes.ts';
import { Motion } from '../../kinematics/motion.ts';
import { previewClips } from '../../kinematics/sample-clip.ts';
import {
  add,
  midway,
  rotate,
  type Series,
  subtract,
  swing,
  toVec3,
  valueAt,
} from '../../kinematics/series.ts';
import { quantile } from '../../kinematics/statistics.ts';
import { readNames } from '../../match/joint-names.ts';
import { SIDES } from '../../roles.ts';
import { bodyLines, type Figure, limbOf, placesOf } from './find-humanoid.ts';

/** Degrees by which a modeller's hand, or a performer's build, may miss an axis. */
export const AXIS_TOLERANCE = 8;
/** The mean cosine between a body and an axis at which it keeps standing along that axis. */
const STEADY = 0.7;
const UP_FRAMES = 12;

/** From the feet to the shoulders. */
export function lengthwise(figure: Figure, motion: Motion): Series {
  const { trunk, legs } = bodyLines(figure, motion);
  return add(trunk, legs);
}

/** Y, unless the figure's own clips keep it standing along another axis. Lying down is not that. */
function findUp(rig: Rig, figure: Figure): Series {
  const frames = previewClips(rig, UP_FRAMES).flatMap(({ motion, count }) => {
    const ankles = SIDES.map((side) => limbOf(figure, side, 'leg')).map(({ tip, upper }) =>
      motion.point(tip ?? { joint: upper }),
    );
    const series = [
      lengthwise(figure, motion),
      midway(...placesOf(figure.roles, motion, 'UpperLeg')),
      ...ankles,
    ];
    return Array.from({ length: count }, (_, frame) => series.map((one) => valueAt(one, 3, frame)));
  });
  if (frames.length === 0) return UP;
  const sum = frames.reduce((total, [body]) => add(total, vec3.normalize(body)), vec3.create());
  const axis = snapToAxis(sum);
  const restUp = figure.poseKind === 'mean' ? UP : snapToAxis(lengthwise(figure, figure.tree.rest));
  // Some exporters leave the rest pose lying down, and stand the figure up in every clip.
  if (restUp !== UP)
    return snapToAxis(frames[0][0]) === UP || (axis === UP && sum[1] > STEADY * frames.length) ? UP : restUp;
  if (axis === UP || !(vec3.dot(sum, axis) > STEADY * frames.length)) return UP;
  const size = vec3.length(frames[0][0]);
  const lowest = (along: number): number =>
    quantile(
      frames.map(([, ...places]) => Math.min(...places.map((place) => place[along]))),
      0.25,
    ) / size;
  const liesOnFloor = lowest(1) > 0.02 && lowest(1) < 0.8;
  return axis === FORWARD && Math.abs(lowest(2)) < 0.15 && !liesOnFloor ? axis : UP;
}

/** The rotation from the standard axes to those in which the figure stands and faces in its file. */
export function findFrame(rig: Rig, figure: Figure): Series {
  const up = findUp(rig, figure);
  const { rest } = figure.tree;
  const restUp = snapToAxis(lengthwise(figure, rest));
  const standsAtRest = figure.poseKind !== 'mean' && restUp === up;
  // A figure that does not stand at rest faces as its first clip begins, or else as it would if tipped upright.
  const begun = standsAtRest ? undefined : previewClips(rig, 1)[0]?.motion;
  const leftward = valueAt(subtract(...placesOf(figure.roles, begun ?? rest, 'UpperLeg')), 3, 0);
  const left = across(begun ? leftward : rotate(swing(restUp, up), leftward), up);
  const isExact = standsAtRest && figure.pose === rest && figure.poseKind === 'neutral';
  return frameOf(snapToAxis(left, isExact ? AXIS_TOLERANCE : 90), up);
}

/** The unit vector that a figure faces. One that is no humanoid goes by its left and right joints, or faces +Z. */
export function findForward(rig: Rig, figure: Figure | undefined): Vec3 {
  let left: Series = vec3.create();
  if (figure) return toVec3(snapToAxis(rotate(findFrame(rig, figure), FORWARD), 0.1));
  const rest = new Motion(rig.joints);
  const hints = readNames(rig.joints);
  const rights = new Map(
    hints.flatMap(({ side, words }, joint) => (side === 'right' ? [[withoutNumbers(words), joint]] : [])),
  );
  for (const [joint, { side, words }] of hints.entries()) {
    const twin = side === 'left' ? rights.get(withoutNumbers(words)) : undefined;
    if (twin !== undefined) left = add(left, subtract(rest.position(joint), rest.position(twin)));
  }
  const level = across(left, UP);
  const isSideways = vec3.length(level) > vec3.length(left) / 2;
  return toVec3(snapToAxis(vec3.cross(isSideways ? level : LEFT, UP)));
}

/** Some exporters number every joint, so twins differ in that. */
const withoutNumbers = (words: string): string => words.replace(/ \d+$/, '');
