// A joint's turn from the T-pose means the same on every skeleton, whatever its axes and its rest pose.
import { quat, vec3 } from 'wgpu-matrix';
import type { Joint } from '../../rig.ts';
import {
  AXES,
  across,
  cosineOf,
  FORWARD,
  frameOf,
  LEFT,
  snapRotation,
  snapToAxis,
  UP,
} from '../kinematics/axes.ts';
import { Motion, type Point } from '../kinematics/motion.ts';
import { PoseEditor } from '../kinematics/pose-editor.ts';
import {
  add,
  blend,
  invert,
  multiply,
  NO_TURN,
  rotate,
  type Series,
  scaled,
  subtract,
  swing,
  toQuaternion,
  toVec3,
} from '../kinematics/series.ts';
import { FINGERS, fingerRoles, SIDES, type Side } from '../roles.ts';
import { AXIS_TOLERANCE, lengthwise } from './find/facing.ts';
import { bodyLines, type Figure, type Limb, limbOf, placesOf } from './find/find-humanoid.ts';
import { neckOf, spineOf } from './find/trunk.ts';

/** Degrees. An elbow or knee that is bent less does not show which way it hinges. In a mean pose, any bend does. */
const CLEAR_BEND = { neutral: 20, posed: 10, mean: 8 };
/** Degrees. Hands that are rolled less than this from palm down are as their modeller relaxed them. */
const CLEAR_ROLL = { byKnuckles: 25, byThumb: 65 };
/** Degrees. In a pose that is not neutral, a joint this near to the figure's axes is taken to lie on them. */
const [SNAP, SMALL_SNAP] = [30, 15];
/** The pelvis's lean is read from the first joint of the spine that is this share of the trunk above the hips. */
const LOINS = 0.07;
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

/** Gives whether the limb's bend showed how it is rolled. */
function straighten(
  editor: PoseEditor,
  { upper, lower, tip }: Limb,
  direction: Series,
  flexion: Series,
  clearBend: number,
): boolean {
  aim(editor, upper, lower === undefined ? tip : { joint: lower }, direction);
  if (lower === undefined || !tip) return false;
  const second = vec3.normalize(subtract(editor.pose.point(tip), editor.pose.position(lower)));
  const bend = vec3.normalize(across(second, direction));
  // A bend the wrong way is an animal's hock, and not a limb that has been rolled over.
  const isHinge = vec3.dot(second, direction) < cosineOf(clearBend) && vec3.dot(bend, flexion) > -0.7;
  if (isHinge) editor.turn(upper, rollTo(bend, flexion, direction));
  aim(editor, lower, tip, direction);
  return isHinge;
}

function openHand(
  editor: PoseEditor,
  { roles, tree, poseKind }: Figure,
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
          poseKind === 'neutral' ? CLEAR_ROLL.byKnuckles : 0,
        ]
      : [thumb.length > 0 ? fromWrist(thumb[thumb.length - 1]) : FORWARD, CLEAR_ROLL.byThumb];
  const level = vec3.normalize(across(thumbward, outward));
  if (vec3.length(level) > 0 && vec3.dot(level, FORWARD) < cosineOf(least)) {
    // A modeller rolls the forearm. In a clip's pose, the wrist is as likely to have been rolled.
    const half = blend(NO_TURN, rollTo(level, FORWARD, outward), 0.5);
    for (const joint of [lower, poseKind === 'neutral' ? lower : end]) editor.turn(joint ?? end, half);
  }

  for (const finger of [thumb, ...fingers]) {
    const direction = finger === thumb ? scaled(THUMB, [outward[0], 1, 1]) : outward;
    for (const [i, joint] of finger.entries()) {
      const next = finger[i + 1] ?? tree.children[joint][0];
      aim(editor, joint, next === undefined ? undefined : { joint: next }, direction);
    }
  }
}

/** Points a joint's bone straight up. Its axes then nearly always lie on the figure's, or are meant to. */
function erect(editor: PoseEditor, joint: number, top: Series, degrees: number): void {
  editor.turn(joint, swing(subtract(top, editor.pose.position(joint)), UP));
  editor.set(joint, snapRotation(editor.pose.rotation(joint), degrees));
}

function standUpright(figure: Figure): PoseEditor {
  const { roles, poseKind } = figure;
  const joints = connectedJoints(figure);
  const pose = new Motion(joints);
  const leftward = subtract(...placesOf(roles, pose, 'UpperLeg'));
  const standing = snapToAxis(lengthwise(figure, pose), SNAP);
  if (poseKind === 'neutral')
    return new PoseEditor(
      joints,
      invert(frameOf(snapToAxis(across(leftward, standing), AXIS_TOLERANCE), standing)),
    );

  // The pelvis leans as the lowest part of the spine does, and the rest is straightened above it.
  const [spine, neck] = [spineOf(figure), neckOf(figure)];
  const { trunk } = bodyLines(figure, pose);
  const fromHips = (joint: number): Series =>
    subtract(pose.position(joint), pose.position(roles.hips as number));
  const loins = spine
    .map(fromHips)
    .find((line) => vec3.length(line) > LOINS * vec3.length(trunk) && vec3.dot(line, trunk) > 0);
  const leaning = invert(frameOf(leftward, vec3.normalize(across(loins ?? trunk, vec3.normalize(leftward)))));
  const pelvis = multiply(leaning, pose.rotation(roles.hips as number));
  const editor = new PoseEditor(
    joints,
    multiply(multiply(snapRotation(pelvis, SMALL_SNAP), invert(pelvis)), leaning),
  );
  const column = [...spine, ...neck, ...(roles.head === undefined ? [] : [roles.head])];
  for (const [i, joint] of column.slice(0, -1).entries()) {
    erect(editor, joint, editor.pose.position(column[i + 1]), SMALL_SNAP);
    if (joint === spine.at(-1))
      editor.turn(joint, rollTo(subtract(...placesOf(roles, editor.pose, 'UpperArm')), LEFT, UP));
  }
  if (roles.head === undefined) return editor;
  // Whoever stands keeps the head level.
  const head = editor.pose.rotation(roles.head);
  const level =
    poseKind === 'posed' && AXES.includes(standing)
      ? rotate(head, rotate(invert(pose.rotation(roles.head)), standing))
      : UP;
  editor.set(roles.head, snapRotation(multiply(swing(level, UP), head), SNAP));
  return editor;
}

/** Up, in a foot's own axes, if the figure's pose has it flat on the ground. */
export function soleUpInPose(figure: Figure, foot: number): Series {
  return rotate(invert(figure.pose.rotation(foot)), snapToAxis(lengthwise(figure, figure.pose)));
}

/**
 * The figure on the standard axes, with level arms, palms down, straight legs and flat feet. `soleUps` has the
 * direction, in each foot's own axes, that is up when it is flat, where the figure's pose does not show that.
 */
export function tPose(figure: Figure, soleUps: readonly (Series | undefined)[]): Motion {
  const editor = standUpright(figure);
  const clearBend = CLEAR_BEND[figure.poseKind];
  for (const [i, side] of SIDES.entries()) {
    const outward = side === 'left' ? LEFT : vec3.negate(LEFT);
    const arm = limbOf(figure, side, 'arm');
    straighten(editor, arm, outward, FORWARD, clearBend);
    openHand(editor, figure, side, arm, outward);

    const leg = limbOf(figure, side, 'leg');
    const flat = leg.end === undefined ? undefined : editor.pose.rotation(leg.end);
    const hasHinge = straighten(editor, leg, vec3.negate(UP), vec3.negate(FORWARD), CLEAR_BEND.neutral);
    if (leg.end === undefined || !flat) continue;
    const soleUp = soleUps[i] ?? soleUpInPose(figure, leg.end);
    if (figure.poseKind === 'neutral' && !soleUps[i]) editor.set(leg.end, flat);
    else editor.turn(leg.end, swing(rotate(editor.pose.rotation(leg.end), soleUp), UP));
    const [toe] = figure.tree.children[leg.end];
    if (figure.poseKind === 'neutral' || toe === undefined) continue;
    // A foot that is turned out has mostly been turned from the hip.
    const ahead = subtract(editor.pose.position(toe), editor.pose.position(leg.end));
    editor.turn(hasHinge ? leg.end : leg.upper, rollTo(ahead, FORWARD, UP));
  }
  return editor.pose;
}
