import { FORWARD } from '../axes.ts';
import { Motion } from '../motion.ts';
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
} from '../series.ts';
import { smoothstep } from '../statistics.ts';
import { lengthAt, placeKnees } from './bend-leg.ts';
import { type Body, type Leg, soleHeights } from './body.ts';
import { placesOf } from './find-humanoid.ts';
import { correctFoot, type FootPath, traceFoot } from './foot-path.ts';

/** As shares of the leg's length: a sole below the first is held to the source's height, and one above the second is free. */
const [NEAR_GROUND, CLEAR_OF_GROUND] = [0.1, 0.45];
/** A clip loops if its feet end within this share of the leg's length of where they began, seen from the hips. */
const SAME_POSE = 0.01;
/** Each round lets the hips take over more of the feet's corrections, which spares the legs' angles. */
const ROUNDS = 2;
/** The sine of the most that hips roll to make up for knees. */
const MOST_ROLL = 0.5;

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
  /** From 1 on the ground to 0 well above it. */
  readonly grounded: Float32Array;
  /** The same, but 0 too for a leg that lies on the ground and so bears nothing. */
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
  const hip = each(
    subtract(copied.position(leg.upper), midway(...placesOf(target.roles, copied, 'UpperLeg'))),
  );
  const ankle = each(subtract(copied.point(leg.tip), copied.position(leg.upper)));
  const feet = each(subtract(copied.point(leg.toe), copied.point(leg.tip)));
  const [ankles, toes] = [from.tip, from.toe].map((point) => each(scaled(motion.point(point), [ratio])));
  const length = lengthAt(subtract(target.tPose.point(leg.tip), target.tPose.position(leg.upper)), 0);
  const soles = soleHeights(from, motion, times.length).map((height) => ratio * (height - source.ground));
  const grounded = soles.map(
    (height) => 1 - smoothstep(NEAR_GROUND, CLEAR_OF_GROUND, Math.abs(height) / length),
  );
  return {
    leg,
    length,
    hip,
    ankle,
    path: traceFoot(ankles, toes, feet, times, length),
    heights: soles.map(
      (sole, frame) =>
        target.origin[1] + sole + Math.max(leg.ankleHeight, leg.toeHeight - feet[3 * frame + 1]),
    ),
    grounded,
    bearing: grounded.map((near, frame) => near * smoothstep(0.1, 0.5, -ankle[3 * frame + 1] / length)),
  };
}

function findGoals({ hip, ankle, path, heights, grounded }: Stride, hips: Series, loops: boolean): Series {
  const copied = add(add(hips, hip), ankle);
  const goals = add(copied, correctFoot(path, copied, loops));
  for (let frame = 0, at = 1; frame < heights.length; frame++, at += 3)
    goals[at] += grounded[frame] * (heights[frame] - goals[at]);
  return goals;
}

/** Moves the hips by the mean of what the bearing feet miss their goals by. */
function shiftHips(hips: Series, strides: Stride[], goals: Series[]): void {
  const shift = [0, 0, 0];
  for (let frame = 0, at = 0; at < hips.length; frame++, at += 3) {
    let borne = 0;
    let stiffness = 0;
    shift.fill(0);
    for (let side = 0; side < 2; side++) {
      const { hip, ankle, length, bearing } = strides[side];
      // A nearly straight knee bends by many degrees for a little height, so the height suits the straighter leg.
      const stiff = bearing[frame] / (1.01 - Math.min(lengthAt(ankle, at) / length, 1));
      for (let i = 0; i < 3; i++)
        shift[i] +=
          (i === 1 ? stiff : bearing[frame]) *
          (goals[side][at + i] - hips[at + i] - hip[at + i] - ankle[at + i]);
      borne += bearing[frame];
      stiffness += stiff;
    }
    if (borne === 0) continue;
    hips[at] += shift[0] / Math.max(borne, 1);
    hips[at + 1] += (shift[1] / stiffness) * Math.min(borne, 1);
    hips[at + 2] += shift[2] / Math.max(borne, 1);
  }
}

/** How far above its goal a straight leg's hip is. */
function standingHeight({ hip, length }: Stride, hips: Series, goals: Series, at: number): number {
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
        goals[side][at + 1] + standingHeight(stride, hips, goals[side], at) - stride.hip[at + 1];
      spare[side] = stride.bearing[frame] * (highest - hips[at + 1]);
    }
    hips[at + 1] += hasKnees ? Math.min(spare[0], spare[1], 0) : Math.max(spare[0], spare[1]);
  }
}

/** The turns of the hips that put both of two kneeless legs on the ground, where both bear weight. */
function levelHips(hips: Series, strides: Stride[], goals: Series[]): Series {
  const line = subtract(strides[0].hip, strides[1].hip);
  const levelled = line.slice();
  for (let frame = 0, at = 0; at < line.length; frame++, at += 3) {
    const [left, right] = [0, 1].map(
      (side) => goals[side][at + 1] + standingHeight(strides[side], hips, goals[side], at),
    );
    const width = lengthAt(line, at);
    const wanted = Math.min(Math.max(left - right, -MOST_ROLL * width), MOST_ROLL * width);
    const rise =
      line[at + 1] + Math.min(strides[0].bearing[frame], strides[1].bearing[frame]) * (wanted - line[at + 1]);
    const level = Math.sqrt((width ** 2 - rise ** 2) / (width ** 2 - line[at + 1] ** 2)) || 0;
    levelled.set([line[at] * level, rise, line[at + 2] * level], at);
  }
  return swing(line, levelled);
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
      wanted[at + 1] -= bearing[frame] * (standingHeight(stride, hips, goals, at) + wanted[at + 1]);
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
  for (let round = 0; round < ROUNDS; round++) {
    goals = strides.map((stride) => findGoals(stride, hips, loops));
    shiftHips(hips, strides, goals);
  }
  if (target.legs.every(({ lower }) => lower === undefined)) {
    const roll = levelHips(hips, strides, goals);
    const pelvis = target.roles.hips as number;
    rotations.set(pelvis, multiply(roll, copied.rotation(pelvis)));
    strides = strides.map((stride) => ({ ...stride, hip: rotate(roll, stride.hip) }));
  }
  fitHeight(hips, strides, goals);
  for (const [side, stride] of strides.entries()) reach(target, stride, copied, hips, goals[side], rotations);
  return hips;
}
