import { vec3 } from 'wgpu-matrix';
import type { Clip, Track } from '../../clip.ts';
import type { Rig } from '../../rig.ts';
import { ancestorsOf, commonAncestor } from '../kinematics/ancestry.ts';
import { Motion } from '../kinematics/motion.ts';
import { sampleClip } from '../kinematics/sample-clip.ts';
import { add, invert, midway, type Series, scaled, subtract, valueAt } from '../kinematics/series.ts';
import { frameTimes } from '../transfer/frame-times.ts';
import { followScales, followTravel, travellingJoints } from '../transfer/free-joints.ts';
import { keyMotion } from '../transfer/key-motion.ts';
import { followLinks, type Link, type Linkage } from '../transfer/links.ts';
import type { Body } from './body.ts';
import { plantFeet } from './feet/plant-feet.ts';
import { lengthwise } from './find/facing.ts';
import { placesOf } from './find/find-humanoid.ts';
import { connectedJoints } from './t-pose.ts';

/** A lone take that starts further out than this share of the figure's height began somewhere on a capture stage. */
const OFF_CENTRE = 0.6;
/** Frames a second. Between keys, a detached foot goes in a straight line while its shin swings in an arc. */
const DETACHED_RATE = 60;

export interface BodyPair {
  readonly source: Body;
  readonly target: Body;
  readonly links: ReadonlyMap<number, Link>;
  /** Joints with no role that follow one of the source's: the target's for each of the source's. */
  readonly extras: ReadonlyMap<number, number>;
}

const ankleLevel = ({ legs }: Body): number => (legs[0].ankleHeight + legs[1].ankleHeight) / 2;

/** The path of the middle of the target's hips: the source's, scaled by their legs. */
function scaleTravel({ source, target }: BodyPair, motion: Motion, isLoneTake: boolean): Series {
  const hips = midway(...placesOf(source.roles, motion, 'UpperLeg'));
  const start = Float32Array.of(source.origin[0], source.ground + ankleLevel(source), source.origin[2]);
  const [x, , z] = subtract(valueAt(hips, 3, 0), start);
  if (isLoneTake && Math.hypot(x, z) > OFF_CENTRE * vec3.length(lengthwise(source, source.tPose)))
    vec3.add(start, [x, 0, z], start);
  const base = Float32Array.of(target.origin[0], target.origin[1] + ankleLevel(target), target.origin[2]);
  return add(base, scaled(subtract(hips, start), [target.legLength / source.legLength]));
}

/** Makes the function that gives a clip of one humanoid to another. */
export function transferHumanoid(sourceRig: Rig, targetRig: Rig, pair: BodyPair): (clip: Clip) => Track[] {
  const { source, target, extras } = pair;
  const links = new Map([
    ...pair.links,
    ...[...extras].map(([from, joint]): [number, Link] => [joint, { from }]),
  ]);
  const linkage: Linkage = { source: source.tPose, target: target.tPose, links };
  const { parents, attachments } = target.tree;
  const { hips = -1, leftUpperArm = -1 } = target.roles;
  const fork = commonAncestor(parents, hips, leftUpperArm);
  const top = fork < 0 ? hips : fork;
  const frame = invert(target.frame);

  // Joints between linked ones stand as in the T-pose, since the limbs were measured there.
  const connected = connectedJoints({ ...target, pose: target.tree.rest });
  const within = ancestorsOf(connected, pair.links.keys());
  for (const joint of ancestorsOf(connected, [connected[top].parent])) within.delete(joint);
  const joints = connected.map((joint, i) => (within.has(i) ? target.tPose.joints[i] : joint));
  const movesLegs = target.legs.every(({ upper, lower }) => links.has(upper) && links.has(lower ?? upper));
  const travelling = travellingJoints(sourceRig);
  const carried = new Map(
    [...extras].filter(([from]) => travelling.has(from)).map(([from, joint]) => [joint, from]),
  );
  const changed = {
    rotation: new Set([...within, ...links.keys(), ...attachments.keys()]),
    translation: new Set([top, ...attachments.keys(), ...carried.keys()]),
  };
  const isLoneTake = sourceRig.clips.filter(({ tracks }) => tracks.length > 0).length === 1;

  return (clip) => {
    const keys = frameTimes(clip, attachments.size > 0 ? DETACHED_RATE : undefined);
    const motion = sampleClip(sourceRig.joints, clip, keys.times, invert(source.frame));
    const worldRotations = followLinks(linkage, motion);
    const travel = scaleTravel(pair, motion, isLoneTake);
    const path = movesLegs
      ? plantFeet({ source, target, motion, times: keys.times }, worldRotations, travel)
      : travel;
    const inPlace = new Motion(joints, { frame, worldRotations });
    const toTop = subtract(inPlace.position(top), midway(...placesOf(target.roles, inPlace, 'UpperLeg')));
    const localTranslation = (joint: number): Series | undefined => {
      const from = carried.get(joint);
      if (from === undefined) return undefined;
      return followTravel(
        linkage,
        motion,
        joint,
        from,
        sourceRig.joints[from].parent,
        target.legLength / source.legLength,
      );
    };
    const worldPositions = new Map([[top, add(path, toTop)]]);
    const result = new Motion(joints, { frame, worldRotations, worldPositions, localTranslation });
    return [...keyMotion(targetRig.joints, result, changed, keys), ...followScales(linkage, clip, extras)];
  };
}
