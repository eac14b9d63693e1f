import { quatn as quat, vec3n as vec3 } from 'wgpu-matrix';
import type { Vec3 } from '../../rig/rig.ts';
import type { Limb } from './limbs.ts';
import { originOf, type Placements, type Posed, turnedRotation } from './model-space.ts';

type Vector = number[];

/** The sine of the bend below which a limb does not show which way it folds. */
const STRAIGHT = 0.02;
/** The sine of the bend, about 15°, up to which a knee or elbow that points the wrong way is only overstretched. */
const OVERSTRETCHED = 0.26;

const unit = (vector: Vector): Vector => vec3.divScalar(vector, vec3.length(vector) || 1);
const flatten = (vector: Vector, normal: Vector): Vector =>
  vec3.addScaled(vector, normal, -vec3.dot(vector, normal));

/** Radians from one vector to another, seen along `axis`. */
function angleAbout(axis: Vector, from: Vector, to: Vector): number {
  return Math.atan2(vec3.dot(axis, vec3.cross(from, to)), vec3.dot(flatten(from, axis), flatten(to, axis)));
}

/** The shortest rotation between two directions; about `hinge` if that will do. */
function swing(from: Vector, to: Vector, hinge: Vector): Vector {
  const across = vec3.cross(unit(from), unit(to));
  const isInPlane = Math.abs(vec3.dot(hinge, vec3.subtract(to, from))) < 1e-5 * vec3.length(from);
  const axis = isInPlane || vec3.length(across) < 1e-9 ? hinge : unit(across);
  return quat.fromAxisAngle(axis, angleAbout(axis, from, to));
}

/**
 * The rotations, in the model's space as it is now, that bring the end of two bones as near as can be to `goal`: `bend`
 * at the elbow, about `hinge` only, and then `turn` at the shoulder.
 */
function solve(upper: Vector, lower: Vector, goal: Vector, hinge: Vector): Record<'bend' | 'turn', Vector> {
  const whole = vec3.add(upper, lower);
  const [a, b] = [upper, lower].map((bone) => vec3.length(flatten(bone, hinge)));
  const reachSquared = vec3.lengthSq(goal) - vec3.dot(whole, hinge) ** 2;
  const cosine = Math.min(Math.max((reachSquared - a * a - b * b) / (2 * a * b || 1), -1), 1);
  const bend = quat.fromAxisAngle(hinge, Math.acos(cosine) - angleAbout(hinge, upper, lower));
  const bent = vec3.add(upper, vec3.transformQuat(lower, bend));
  // Back in line first, so that the swing adds no twist of its own.
  const back = quat.fromAxisAngle(hinge, angleAbout(hinge, bent, whole));
  return { bend, turn: quat.multiply(swing(vec3.transformQuat(bent, back), goal, hinge), back) };
}

/** The axis that a limb folds about. A straight knee goes forwards, an elbow back, and any other across the view. */
function hingeOf(upper: Vector, lower: Vector, kind: Limb['kind'], sight: Vec3, forward: Vec3): Vector {
  const along = unit(upper);
  const bent = vec3.cross(along, unit(lower));
  const named = vec3.cross(vec3.scale([...forward], kind ? { leg: 1, arm: -1 }[kind] : 0), along);
  // The line of sight itself, if it will do, keeps a flat figure flat.
  const seen = Math.abs(vec3.dot([...sight], along)) < STRAIGHT ? [...sight] : flatten([...sight], along);
  const sagging = vec3.cross(along, seen)[1] > 0 ? vec3.negate(seen) : seen;
  const isOverstretched =
    vec3.dot(along, lower) > 0 && vec3.length(bent) < OVERSTRETCHED && vec3.dot(unit(bent), named) < -0.5;
  const hinges = [
    isOverstretched ? vec3.negate(bent) : bent,
    named,
    sagging,
    flatten([1, 0, 0], along),
    flatten([0, 1, 0], along),
  ];
  return unit(hinges.find((hinge) => vec3.length(hinge) > STRAIGHT) as Vector);
}

/**
 * Turns a limb so that the point `held`, on its last bone, goes to `goal`. `sight` is the way that the viewer looks,
 * and `forward` the way that the body faces.
 */
export function solveTwoBoneIk(
  posed: Posed,
  limb: Limb,
  held: Vec3,
  goal: Vec3,
  sight: Vec3,
  forward: Vec3,
): Placements {
  const root = [...originOf(posed.worlds[limb.upper])];
  const wanted = vec3.subtract([...goal], root);
  const turned = (joint: number, turn: Vector) =>
    [joint, { rotation: turnedRotation(posed, joint, turn) }] as const;
  if (limb.lower === undefined)
    return new Map([turned(limb.upper, swing(vec3.subtract([...held], root), wanted, [...sight]))]);

  const middle = [...originOf(posed.worlds[limb.lower])];
  const [upper, lower] = [vec3.subtract(middle, root), vec3.subtract([...held], middle)];
  const { bend, turn } = solve(upper, lower, wanted, hingeOf(upper, lower, limb.kind, sight, forward));
  const turns = [turned(limb.upper, turn), turned(limb.lower, bend)];
  // A foot stays level with the floor, while a hand follows its arm.
  if (limb.kind === 'leg' && limb.end !== undefined)
    turns.push(turned(limb.end, quat.inverse(quat.multiply(turn, bend))));
  return new Map(turns);
}
