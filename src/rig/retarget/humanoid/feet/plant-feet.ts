import { smoothstep } from '../../../sample/hermite.ts';
import { FORWARD } from '../../kinematics/axes.ts';
import { Motion } from '../../kinematics/motion.ts';
import {
  add,
  invert,
  midway,
  multiply,
  rotate,
  type Series,
  scaled,
  spread,
  subtract,
  swing,
  valueAt,
} from '../../kinematics/series.ts';
import { type Body, type Leg, soleHeights } from '../body.ts';
import { placesOf } from '../find/find-humanoid.ts';
import { lengthAt, placeKnees } from './bend-leg.ts';
import { correctFoot, type FootPath, traceFoot } from './foot-path.ts';

/** As shares of the leg's length: a sole below the first is held to the source's height, and one above the second is free. */
const [NEAR_GROUND, CLEAR_OF_GROUND] = [0.1, 0.45];
/** A clip loops if its feet end within this share of the leg's length of where they began, seen from the hips. */
const SAME_POSE = 0.01;
/** Each round lets the hips take over more of the feet's corrections, which spares the legs' angles. */
const ROUNDS = 2;
/** The sine of the most that the hips roll for the feet's sake. */
const MOST_ROLL = { withKnees: 0.15, withoutKnees: 0.7 };

/** One leg of the target under the copied angles, with a value for every frame. */
interface Stride {
  readonly leg: Leg;
  readonly length: number;
  /** From the middle of the hips. */
  readonly hip: Series;
  /** From `hip`. */
  readonly ankle: Series;
  readonly path: FootPath;
  /** The ankle's height at which the sole is as high as the source's. */
  readonly heights: Float32Array;
  /** 1 on the ground. 0 well above it, and for a leg that lies on it and so bears nothing. */
  readonly bearing: Float32Array;
}

/** The two figures, the source's motion on the standard axes, and its frames' times. */
export interface Performance {
  readonly source: Body;
  readonly target: Body;
  readonly motion: Motion;
  readonly times: Float32Array;
}

function measureStride({ source, target, motion, times }: Performance, copied: Motion, side: number): Stride {
  const [from, leg] = [source.legs[side], target.legs[side]];
  const ratio = target.legLength / source.legLength;
  const each = (series: Series): Series => spread(series, 3, times.length);
  const length = lengthAt(subtract(target.tPose.point(leg.tip), target.tPose.position(leg.upper)), 0);
  const hip = each(
    subtract(copied.position(leg.upper), midway(...placesOf(target.roles, copied, 'UpperLeg'))),
  );
  const ankle = each(subtract(copied.point(leg.tip), copied.position(leg.upper)));
  const [ankles, toes] = [from.tip, from.toe].map((point) => each(scaled(motion.point(point), [ratio])));

  const heights = soleHeights(from, motion, times.length);
  const bearing = new Float32Array(times.length);
  for (let frame = 0; frame < times.length; frame++) {
    heights[frame] = ratio * (heights[frame] - source.ground);
    const grounded = 1 - smoothstep(NEAR_GROUND, CLEAR_OF_GROUND, Math.abs(heights[frame]) / length);
    bearing[frame] = grounded * smoothstep(0.1, 0.5, -ankle[3 * frame + 1] / length);
  }
  const feet = each(subtract(copied.point(leg.toe), copied.point(leg.tip)));
  for (let frame = 0; frame < times.length; frame++)
    heights[frame] += target.origin[1] + Math.max(leg.ankleHeight, leg.toeHeight - feet[3 * frame + 1]);
  return { leg, length, hip, ankle, path: traceFoot(ankles, toes, feet, times, length), heights, bearing };
}

function findGoals({ hip, ankle, path, heights, bearing }: Stride, hips: Series, loops: boolean): Series {
  const copied = add(add(hips, hip), ankle);
  const goals = add(copied, correctFoot(path, copied, loops));
  for (let frame = 0, at = 1; frame < heights.length; frame++, at += 3)
    goals[at] += bearing[frame] * (heights[frame] - goals[at]);
  return goals;
}

/** Moves the hips by the mean of what the bearing feet miss their goals by. */
function shiftHips(hips: Series, strides: Stride[], goals: Series[]): void {
  for (let frame = 0, at = 0; at < hips.length; frame++, at += 3) {
    let x = 0;
    let y = 0;
    let z = 0;
    let load = 0;
    let stiffness = 0;
    for (let side = 0; side < 2; side++) {
      const { hip, ankle, length, bearing } = strides[side];
      const goal = goals[side];
      // A nearly straight knee bends by many degrees for a little height, so the height suits the straighter leg.
      const stiff = bearing[frame] / (1.01 - Math.min(lengthAt(ankle, at) / length, 1));
      x += bearing[frame] * (goal[at] - hips[at] - hip[at] - ankle[at]);
      y += stiff * (goal[at + 1] - hips[at + 1] - hip[at + 1] - ankle[at + 1]);
      z += bearing[frame] * (goal[at + 2] - hips[at + 2] - hip[at + 2] - ankle[at + 2]);
      load += bearing[frame];
      stiffness += stiff;
    }
    if (load === 0) continue;
    hips[at] += x / Math.max(load, 1);
    hips[at + 1] += (y / stiffness) * Math.min(load, 1);
    hips[at + 2] += z / Math.max(load, 1);
  }
}

/** How far above its goal the hip is, if the leg spans `length`. */
function standingHeight({ hip }: Stride, length: number, hips: Series, goals: Series, at: number): number {
  const x = goals[at] - hips[at] - hip[at];
  const z = goals[at + 2] - hips[at + 2] - hip[at + 2];
  return Math.sqrt(Math.max(length ** 2 - x * x - z * z, (length / 4) ** 2));
}

/** Lowers the hips until both feet reach. Legs with no knees cannot give way, so there the lower foot stands. */
function fitHeight(hips: Series, strides: Stride[], goals: Series[]): void {
  const hasKnees = strides.every(({ leg }) => leg.lower !== undefined);
  const spare = [0, 0];
  for (let frame = 0, at = 0; at < hips.length; frame++, at += 3) {
    for (let side = 0; side < 2; side++) {
      const stride = strides[side];
      const highest =
        goals[side][at + 1] +
        standingHeight(stride, stride.length, hips, goals[side], at) -
        stride.hip[at + 1];
      spare[side] = stride.bearing[frame] * (highest - hips[at + 1]);
    }
    hips[at + 1] += hasKnees ? Math.min(spare[0], spare[1], 0) : Math.max(spare[0], spare[1]);
  }
}

/**
 * The roll of the hips that lets both legs reach the ground without bending further. Hips that are wide for their legs
 * would otherwise lift one leg off the ground and fold the other. `most` is the sine of the largest roll.
 */
function rollHips(hips: Series, [left, right]: Stride[], goals: Series[], most: number): Series {
  const line = subtract(left.hip, right.hip);
  const rolled = new Float32Array(line.length);
  for (let frame = 0, at = 0; at < line.length; frame++, at += 3) {
    const leftHeight = goals[0][at + 1] + standingHeight(left, lengthAt(left.ankle, at), hips, goals[0], at);
    const rightHeight =
      goals[1][at + 1] + standingHeight(right, lengthAt(right.ankle, at), hips, goals[1], at);
    const width = lengthAt(line, at);
    const change = Math.min(Math.max(leftHeight - rightHeight - line[at + 1], -most * width), most * width);
    const rise = line[at + 1] + Math.min(left.bearing[frame], right.bearing[frame]) * change;
    const level = Math.sqrt((width ** 2 - rise ** 2) / (width ** 2 - line[at + 1] ** 2));
    const isRolled = level > 0 && level < 2;
    for (let i = 0; i < 3; i++)
      rolled[at + i] = !isRolled ? line[at + i] : i === 1 ? rise : line[at + i] * level;
  }
  return swing(line, rolled);
}

function reach(
  target: Body,
  stride: Stride,
  copied: Motion,
  hips: Series,
  goals: Series,
  rotations: Map<number, Series>,
): void {
  const { leg, hip, ankle, bearing } = stride;
  const wanted = subtract(goals, add(hips, hip));
  const turn = (joint: number, from: Series, to: Series): void =>
    void rotations.set(joint, multiply(swing(from, to), copied.rotation(joint)));
  if (leg.lower === undefined) {
    for (let frame = 0, at = 0; at < wanted.length; frame++, at += 3)
      wanted[at + 1] -=
        bearing[frame] * (standingHeight(stride, stride.length, hips, goals, at) + wanted[at + 1]);
    turn(leg.upper, ankle, wanted);
    return;
  }
  const each = (series: Series): Series => spread(series, 3, bearing.length);
  const knees = each(subtract(copied.position(leg.lower), copied.position(leg.upper)));
  const forwards = each(
    rotate(copied.rotation(leg.upper), rotate(invert(target.tPose.rotation(leg.upper)), FORWARD)),
  );
  const placed = placeKnees(knees, ankle, wanted, forwards);
  turn(leg.upper, knees, placed);
  turn(leg.lower, subtract(ankle, knees), subtract(wanted, placed));
}

/**
 * Corrects the legs' `rotations` so that feet stand where the source's do. `travel` is the path of the middle of the
 * hips, and the result is that path as corrected.
 */
export function plantFeet(performance: Performance, rotations: Map<number, Series>, travel: Series): Series {
  const { source, target, motion, times } = performance;
  const copied = new Motion(target.tPose.joints, {
    frame: target.tPose.rotation(-1),
    worldRotations: rotations,
  });
  let strides = [0, 1].map((side) => measureStride(performance, copied, side));
  const loops = source.legs.every(({ upper, tip }) => {
    const legs = subtract(motion.point(tip), motion.position(upper));
    return (
      lengthAt(subtract(valueAt(legs, 3, 0), valueAt(legs, 3, times.length - 1)), 0) <
      SAME_POSE * source.legLength
    );
  });
  const hips = spread(travel, 3, times.length).slice();
  let goals: Series[] = [];
  const pelvis = target.roles.hips as number;
  const mostRoll = strides.every(({ leg }) => leg.lower === undefined)
    ? MOST_ROLL.withoutKnees
    : MOST_ROLL.withKnees;
  for (let round = 0; round < ROUNDS; round++) {
    goals = strides.map((stride) => findGoals(stride, hips, loops));
    const roll = rollHips(hips, strides, goals, mostRoll / ROUNDS);
    rotations.set(pelvis, multiply(roll, rotations.get(pelvis) ?? copied.rotation(pelvis)));
    strides = strides.map((stride) => ({ ...stride, hip: rotate(roll, stride.hip) }));
    shiftHips(hips, strides, goals);
  }
  fitHeight(hips, strides, goals);
  for (const [side, stride] of strides.entries()) reach(target, stride, copied, hips, goals[side], rotations);
  return hips;
}
