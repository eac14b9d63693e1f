// A joint's turn from the T-pose means the same on every skeleton, whatever its axes and its rest pose.
import { quat, vec3 } from 'wgpu-matrix';
import type { Joint } from '../../rig.ts';
import { across, cosineOf, FORWARD, frameOf, LEFT, snapRotation, snapToAxis, UP } from '../axes.ts';
import { Motion, type Point } from '../motion.ts';
import { PoseEditor } from '../pose-editor.ts';
import { FINGERS, fingerRoles, SIDES, type Side } from '../roles.ts';
import {
  add,
  invert,
  rotate,
  type Series,
  scaled,
  subtract,
  swing,
  toQuaternion,
  toVec3,
} from '../series.ts';
import { AXIS_TOLERANCE, lengthwise } from './facing.ts';
import { bodyLines, type Figure, type Limb, limbOf, placesOf } from './find-humanoid.ts';
import { neckOf, spineOf } from './trunk.ts';

/** Degrees. An elbow or knee that is bent less does not show which way it hinges. In a mean pose, any bend does. */
const CLEAR_BEND = { neutral: 20, posed: 20, mean: 4 };
/** Degrees. Hands that are rolled less than this from palm down are as their modeller relaxed them. */
const CLEAR_ROLL = { byKnuckles: 25, byThumb: 65 };
/** Degrees. In a pose that is not neutral, a joint this near to the figure's axes is taken to lie on them. */
const SNAP = 30;
/** Where a left thumb points. */
const THUMB: Series = /* @__PURE__ */ Float32Array.of(0.7, -0.35, 0.6);

/** The joints in the figure's pose, with detached limbs hung from their carriers. */
export function connectedJoints({ tree: { attachments, rest }, pose }: Figure): Joint[] {
  return pose.joints.map((joint, i) => {
    const parent = attachments.get(i);
    if (parent === undefined) return joint;
    const rotation = toQuaternion(rest.rotationUnder(parent, i));
    const scale = toVec3(vec3.divide(rest.scale(i), rest.scale(parent)));
    return { ...joint, parent, rotation, scale, translation: toVec3(rest.translationUnder(parent, i)) };
  });
}

function aim(editor: PoseEditor, joint: number, target: Point | undefined, direction: Series): void {
  if (target)
    editor.turn(joint, swing(subtract(editor.pose.point(target), editor.pose.position(joint)), direction));
}

/** The turn about `axis` that brings `from` round to `to`, which is at right angles to it. */
function rollTo(from: Series, to: Series, axis: Series): Series {
  return quat.fromAxisAngle(axis, Math.atan2(vec3.dot(vec3.cross(from, to), axis), vec3.dot(from, to)));
}

function straighten(
  editor: PoseEditor,
  { upper, lower, tip }: Limb,
  direction: Series,
  flexion: Series,
  clearBend: number,
): void {
  aim(editor, upper, lower === undefined ? tip : { joint: lower }, direction);
  if (lower === undefined || !tip) return;
  const second = vec3.normalize(subtract(editor.pose.point(tip), editor.pose.position(lower)));
  const bend = vec3.normalize(across(second, direction));
  // A bend the wrong way is an animal's hock, and not a limb that has been rolled over.
  const isHinge = vec3.dot(second, direction) < cosineOf(clearBend) && vec3.dot(bend, flexion) > -0.7;
  if (isHinge) editor.turn(upper, rollTo(bend, flexion, direction));
  aim(editor, lower, tip, direction);
}

function openHand(
  editor: PoseEditor,
  { roles, tree, stance }: Figure,
  side: Side,
  { lower, end }: Limb,
  outward: Series,
): void {
  if (end === undefined) return;
  const [thumb, ...fingers] = FINGERS.map((finger) =>
    fingerRoles(side, finger).flatMap((role) => roles[role] ?? []),
  );
  const knuckles = fingers.flatMap((finger) => finger[0] ?? []);
  const fromWrist = (joint: number): Series =>
    subtract(editor.pose.position(joint), editor.pose.position(end));
  if (knuckles.length > 0)
    editor.turn(
      end,
      swing(
        knuckles.map(fromWrist).reduce((a, b) => add(a, b)),
        outward,
      ),
    );

  const [thumbward, least] =
    knuckles.length > 1
      ? [
          subtract(fromWrist(knuckles[0]), fromWrist(knuckles[knuckles.length - 1])),
          stance === 'neutral' ? CLEAR_ROLL.byKnuckles : 0,
        ]
      : [thumb.length > 0 ? fromWrist(thumb[thumb.length - 1]) : FORWARD, CLEAR_ROLL.byThumb];
  const level = vec3.normalize(across(thumbward, outward));
  if (vec3.length(level) > 0 && vec3.dot(level, FORWARD) < cosineOf(least))
    editor.turn(lower ?? end, rollTo(level, FORWARD, outward));

  for (const finger of [thumb, ...fingers]) {
    const direction = finger === thumb ? scaled(THUMB, [outward[0], 1, 1]) : outward;
    for (const [i, joint] of finger.entries()) {
      const next = finger[i + 1] ?? tree.children[joint][0];
      aim(editor, joint, next === undefined ? undefined : { joint: next }, direction);
    }
  }
}

function standUpright(figure: Figure): PoseEditor {
  const { roles, stance } = figure;
  const joints = connectedJoints(figure);
  const pose = new Motion(joints);
  const isNeutral = stance === 'neutral';
  const up = isNeutral
    ? snapToAxis(lengthwise(figure, pose), SNAP)
    : snapToAxis(bodyLines(figure, pose).trunk, AXIS_TOLERANCE);
  const left = snapToAxis(
    across(subtract(...placesOf(roles, pose, 'UpperLeg')), up),
    isNeutral ? AXIS_TOLERANCE : 0,
  );
  const editor = new PoseEditor(joints, invert(frameOf(left, up)));
  if (isNeutral) return editor;

  const spine = spineOf(figure);
  if (spine.length > 0)
    editor.turn(spine[spine.length - 1], swing(subtract(...placesOf(roles, editor.pose, 'UpperArm')), LEFT));
  const others = [roles.hips, ...spine, ...neckOf(figure), roles.leftShoulder, roles.rightShoulder];
  for (const joint of [...(stance === 'mean' ? others : []), roles.head])
    if (joint !== undefined) editor.set(joint, snapRotation(editor.pose.rotation(joint), SNAP));
  return editor;
}

/**
 * The figure on the standard axes, with level arms, palms down, straight legs and flat feet. `soleUps` has the
 * direction, in each foot's own axes, that is up when it is flat, where the figure's pose does not show that.
 */
export function tPose(figure: Figure, soleUps: readonly (Series | undefined)[]): Motion {
  const editor = standUpright(figure);
  const clearBend = CLEAR_BEND[figure.stance];
  for (const [i, side] of SIDES.entries()) {
    const outward = side === 'left' ? LEFT : vec3.negate(LEFT);
    const arm = limbOf(figure, side, 'arm');
    straighten(editor, arm, outward, FORWARD, clearBend);
    openHand(editor, figure, side, arm, outward);

    const leg = limbOf(figure, side, 'leg');
    const flat = leg.end === undefined ? undefined : editor.pose.rotation(leg.end);
    straighten(editor, leg, vec3.negate(UP), vec3.negate(FORWARD), clearBend);
    if (leg.end === undefined || !flat) continue;
    const soleUp = soleUps[i] ?? rotate(invert(flat), UP);
    if (figure.stance === 'neutral' && !soleUps[i]) editor.set(leg.end, flat);
    else editor.turn(leg.end, swing(rotate(editor.pose.rotation(leg.end), soleUp), UP));
    const [toe] = figure.tree.children[leg.end];
    if (figure.stance === 'neutral' || toe === undefined) continue;
    editor.turn(
      leg.end,
      rollTo(subtract(editor.pose.position(toe), editor.pose.position(leg.end)), FORWARD, UP),
    );
  }
  return editor.pose;
}
