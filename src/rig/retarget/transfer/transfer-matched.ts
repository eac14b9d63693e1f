import { quat, vec3 } from 'wgpu-matrix';
import type { Clip, Track } from '../../clip.ts';
import { parentsFirst } from '../../hierarchy.ts';
import type { Rig } from '../../rig.ts';
import { anchorsOf } from '../kinematics/ancestry.ts';
import { AXES, frameOf, UP } from '../kinematics/axes.ts';
import { Motion } from '../kinematics/motion.ts';
import { sampleClip } from '../kinematics/sample-clip.ts';
import { multiply, NO_TURN, rotate, type Series, subtract, swing } from '../kinematics/series.ts';
import { best, quantile } from '../kinematics/statistics.ts';
import { frameTimes } from './frame-times.ts';
import { followScales, followTravel, travellingJoints } from './free-joints.ts';
import { keyMotion } from './key-motion.ts';
import { followLinks, type Linkage } from './links.ts';

/** Two joints of the source, one the nearest matched ancestor of the other, and the line between them in each skeleton. */
interface Bone {
  readonly start: number;
  readonly end: number;
  readonly from: Series;
  readonly to: Series;
}

/** How much better another up axis or facing must fit, as a mean cosine, to be preferred to the file's own. */
const CLEARLY_BETTER = 0.15;

/** The turn of up axis and facing that makes the source's bones point most like the target's. */
function bestFrame(bones: readonly Bone[]): Series {
  const frames = AXES.flatMap((up) =>
    AXES.filter((left) => vec3.dot(left, up) === 0).map((left) => frameOf(left, up)),
  );
  const total = bones.reduce((sum, { to }) => sum + vec3.length(to), 0);
  const likeness = (frame: Series): number =>
    bones.reduce((sum, { from, to }) => sum + vec3.dot(vec3.normalize(rotate(frame, from)), to), 0) / total;
  const frame = best(frames, (one) => likeness(one) + CLEARLY_BETTER * Math.abs(one[3]) ** 4) ?? NO_TURN;

  // A figure may also face between two axes.
  let [sine, cosine] = [0, 0];
  for (const { from, to } of bones) {
    const [x, , z] = vec3.normalize(rotate(frame, from));
    sine += z * to[0] - x * to[2];
    cosine += x * to[0] + z * to[2];
  }
  const yawed = multiply(quat.fromAxisAngle(UP, Math.atan2(sine, cosine)), frame);
  return 1 - likeness(yawed) < (1 - likeness(frame)) / 2 ? yawed : frame;
}

/** Makes the function that gives a clip of `source` to `target`, joint for joint, where there is no humanoid to go by. */
export function transferMatched(
  source: Rig,
  target: Rig,
  matches: ReadonlyMap<number, number>,
): (clip: Clip) => Track[] {
  const [sourceRest, targetRest] = [new Motion(source.joints), new Motion(target.joints)];
  const twins = new Map([...matches].map(([from, joint]) => [joint, from]));
  const anchors = anchorsOf(target.joints, (joint) => twins.has(joint));
  const travelling = travellingJoints(source);
  const bones = [...matches].flatMap(([end, joint]): Bone | [] => {
    const start = twins.get(anchors[joint]);
    if (start === undefined) return [];
    const from = subtract(sourceRest.position(end), sourceRest.position(start));
    const to = subtract(targetRest.position(joint), targetRest.position(anchors[joint]));
    return vec3.length(from) * vec3.length(to) > 0 ? { start, end, from, to } : [];
  });
  // What hangs from the top joint is only placed there, so that line is no bone to go by if there are others.
  const isRigid = ({ start, end }: Bone): boolean =>
    !travelling.has(end) && anchors[matches.get(start) as number] >= 0;
  const rigid = bones.some(isRigid) ? bones.filter(isRigid) : bones;
  const frame = bestFrame(rigid);
  const ratio =
    quantile(
      rigid.map(({ from, to }) => vec3.length(to) / vec3.length(from)),
      0.5,
    ) || 1;

  // The target takes the source's rest pose, where a joint has one bone to say how. That mends a T against an A.
  const onlyBones = new Map<number, Bone | undefined>();
  for (const bone of bones)
    onlyBones.set(bone.start, onlyBones.has(bone.start) || !isRigid(bone) ? undefined : bone);
  const turns = new Map<number, Series>();
  for (const joint of parentsFirst(target.joints).filter((one) => twins.has(one))) {
    const above = turns.get(anchors[joint]) ?? NO_TURN;
    const bone = onlyBones.get(twins.get(joint) as number);
    turns.set(joint, bone ? multiply(swing(rotate(above, bone.to), rotate(frame, bone.from)), above) : above);
  }
  const worldRotations = new Map(
    [...turns].map(([joint, turn]) => [joint, multiply(turn, targetRest.rotation(joint))]),
  );
  const linkage: Linkage = {
    source: new Motion(source.joints, { frame }),
    target: new Motion(target.joints, { worldRotations }),
    links: new Map([...twins].map(([joint, from]) => [joint, { from }])),
  };
  const isTop = (joint: number): boolean => anchors[joint] < 0 || anchors[anchors[joint]] < 0;
  const placed = new Set(
    [...twins].filter(([joint, from]) => travelling.has(from) || isTop(joint)).map(([joint]) => joint),
  );

  return (clip) => {
    const keys = frameTimes(clip);
    const motion = sampleClip(source.joints, clip, keys.times, frame);
    const localTranslation = (joint: number): Series | undefined =>
      placed.has(joint)
        ? followTravel(
            linkage,
            motion,
            joint,
            twins.get(joint) as number,
            twins.get(anchors[joint]) ?? -1,
            ratio,
          )
        : undefined;
    const result = new Motion(target.joints, {
      worldRotations: followLinks(linkage, motion),
      localTranslation,
    });
    const tracks = keyMotion(target.joints, result, { rotation: twins.keys(), translation: placed }, keys);
    return [...tracks, ...followScales(linkage, clip, matches)];
  };
}
