import { quat, vec3 } from 'wgpu-matrix';
import type { Track } from '../../clip.ts';
import type { Joint, Rig } from '../../rig.ts';
import { anchorsOf } from '../kinematics/ancestry.ts';
import { Motion } from '../kinematics/motion.ts';
import { type Series, subtract } from '../kinematics/series.ts';

/** As a share of the longest bone, and of a unit quaternion. Exporters round far more finely. */
const TOLERANCE = 1e-3;

const isSameTurn = (a: Series, b: Series): boolean =>
  Math.min(quat.length(quat.subtract(a, b)), quat.length(quat.add(a, b))) < TOLERANCE;

function boneOf(motion: Motion, joint: number): Series {
  return subtract(motion.position(joint), motion.position(motion.joints[joint].parent));
}

/** Whether two skeletons differ in nothing but their names. */
export function isRenamed(source: readonly Joint[], target: readonly Joint[]): boolean {
  const shapeOf = (joints: readonly Joint[]): string =>
    `${joints.map(({ parent, translation, rotation, scale }) => [parent, translation, rotation, scale])}`;
  const hasBones =
    source.filter(({ parent, translation }) => parent >= 0 && translation.some(Boolean)).length > 2;
  return source.length === target.length && hasBones && shapeOf(source) === shapeOf(target);
}

/**
 * Whether the source's tracks mean the same on the target as they stand. `'posed'` is the same skeleton saved in
 * another pose, as a file of motion often is. There a joint whose place is keyed may rest wherever that pose had it,
 * unless it is one of the target's `limbEnds`, whose place is the length of a bone.
 */
export function compareSkeletons(
  rig: Rig,
  target: readonly Joint[],
  matches: ReadonlyMap<number, number>,
  limbEnds: ReadonlySet<number | undefined>,
): 'same' | 'posed' | 'other' {
  const source = rig.joints;
  const tracks = rig.clips.flatMap((clip) => clip.tracks.filter(({ property }) => property !== 'weights'));
  const keyed = new Set(tracks.map(({ joint }) => joint));
  const placed = new Set(tracks.flatMap(({ joint, property }) => (property === 'translation' ? joint : [])));
  const [from, to] = [new Motion(source), new Motion(target)];
  // Only keyed joints, and those right below them, can tell: a mesh's own node may lie anywhere.
  const pairs = [...matches].filter(([joint]) => keyed.has(joint) || keyed.has(source[joint].parent));
  const parents = new Set(pairs.map(([joint]) => source[joint].parent));
  const keyedAbove = anchorsOf(source, (joint) => keyed.has(joint));
  const size = source.reduce((most, _, joint) => Math.max(most, vec3.length(boneOf(from, joint))), 0);
  const slack = TOLERANCE * size;

  let [unlike, isTurned, isRolled, isReshaped, isShifted] = [0, false, false, false, false];
  for (const [joint, match] of pairs) {
    const [parent, matchParent] = [source[joint].parent, target[match].parent];
    const scale = from.scale(parent);
    if (vec3.distance(scale, to.scale(matchParent)) > TOLERANCE * vec3.length(scale)) return 'other';
    const offset = vec3.subtract([...source[joint].translation], [...target[match].translation]);
    const isElsewhere = vec3.length(vec3.multiply(offset, scale)) > slack;
    if (keyedAbove[joint] >= 0) {
      if (matches.get(parent) !== matchParent || (isElsewhere && (!placed.has(joint) || limbEnds.has(match))))
        return 'other';
      unlike += Number(isElsewhere);
      isReshaped ||= vec3.distance(boneOf(from, joint), boneOf(to, match)) > 5 * slack;
    } else {
      const isPlacedAlike = vec3.distance(from.position(parent), to.position(matchParent)) <= slack;
      if (!isPlacedAlike || !isSameTurn(from.rotation(parent), to.rotation(matchParent))) return 'other';
      isShifted ||= isElsewhere;
    }
    const differs = !isSameTurn(from.rotation(joint), to.rotation(match));
    isTurned ||= differs;
    isRolled ||= differs && parents.has(joint);
  }
  // A prop is wherever its tracks say, however it lay at rest.
  const isProp = (joint: number): boolean =>
    keyedAbove[joint] < 0 && (source[source[joint].parent]?.parent ?? -1) < 0;
  if (pairs.every(([joint]) => isProp(joint))) return 'same';
  if (3 * unlike > pairs.length || (unlike > 0 && !isTurned)) return 'other';
  // A joint that is turned, while the bones below it lie the same, has other axes.
  if (isRolled && !isReshaped) return 'other';
  return isTurned ? 'posed' : isShifted ? 'other' : 'same';
}

/** The tracks on the matching joints. Joints with no track are held where the source has them, if `holdsPose`. */
export function copyTracks(
  source: Rig,
  tracks: readonly Track[],
  target: Rig,
  matches: ReadonlyMap<number, number>,
  holdsPose: boolean,
): Track[] {
  const copies = tracks.flatMap((track) => {
    const joint = matches.get(track.joint);
    return joint === undefined || track.property === 'weights' ? [] : { ...track, joint };
  });
  const turned = new Set(copies.filter(({ property }) => property === 'rotation').map(({ joint }) => joint));
  for (const [from, joint] of holdsPose ? matches : []) {
    const values = Float32Array.from(source.joints[from].rotation);
    if (!turned.has(joint) && !isSameTurn(values, Float32Array.from(target.joints[joint].rotation)))
      copies.push({ joint, property: 'rotation', interpolation: 'step', times: new Float32Array(1), values });
  }
  return copies;
}
