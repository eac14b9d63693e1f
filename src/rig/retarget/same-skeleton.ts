import { quat, vec3 } from 'wgpu-matrix';
import type { Track } from '../clip.ts';
import type { Joint, Rig } from '../rig.ts';
import { Motion } from './motion.ts';
import { type Series, subtract } from './series.ts';

/** As a share of the longest bone, and of a unit quaternion. Exporters round far more finely. */
const TOLERANCE = 2e-3;
/** Fewer bones than this may as well be props that were moved. */
const FEWEST_BONES = 2;

const isSameTurn = (a: Series, b: Series): boolean =>
  Math.min(quat.length(quat.subtract(a, b)), quat.length(quat.add(a, b))) < TOLERANCE;

/**
 * Whether the source's tracks mean the same on the target as they stand. `'posed'` is the same skeleton saved in
 * another pose, as a file of motion often is. `moved` are the source's joints that have tracks, and
 * `travelling` those that they move about, whose place at rest may therefore be any frame's.
 */
export function compareSkeletons(
  source: readonly Joint[],
  target: readonly Joint[],
  matches: ReadonlyMap<number, number>,
  moved: ReadonlySet<number>,
  travelling: ReadonlySet<number>,
): 'same' | 'posed' | 'other' {
  const [from, to] = [new Motion(source), new Motion(target)];
  // Only the joints that move, and those right below them, can tell: a mesh's own node may lie anywhere.
  const pairs = [...matches].filter(([joint]) => moved.has(joint) || moved.has(source[joint].parent));
  const boneOf = (motion: Motion, joint: number): Series =>
    subtract(motion.position(joint), motion.position(motion.joints[joint].parent));
  const bones = pairs.filter(([joint]) => source[joint].parent >= 0 && vec3.length(boneOf(from, joint)) > 0);
  if (bones.length < FEWEST_BONES) return 'same';
  const slack =
    TOLERANCE * bones.reduce((most, [joint]) => Math.max(most, vec3.length(boneOf(from, joint))), 0);

  let unlike = 0;
  let [isTurned, isReshaped, isShifted] = [false, false, false];
  for (const [joint, match] of pairs) {
    const [parent, matchParent] = [source[joint].parent, target[match].parent];
    const scale = from.scale(parent);
    if (vec3.distance(scale, to.scale(matchParent)) > TOLERANCE * vec3.length(scale)) return 'other';
    const offset = vec3.length(
      vec3.multiply(vec3.subtract([...source[joint].translation], [...target[match].translation]), scale),
    );
    if (moved.has(parent)) {
      if (matches.get(parent) !== matchParent || (offset > slack && !travelling.has(joint))) return 'other';
      unlike += Number(offset > slack);
      isReshaped ||= vec3.distance(boneOf(from, joint), boneOf(to, match)) > 10 * slack;
    } else if (matches.get(parent) !== matchParent || !hasMovedAncestor(source, parent, moved)) {
      const isPlacedAlike = vec3.distance(from.position(parent), to.position(matchParent)) <= slack;
      if (!isPlacedAlike || !isSameTurn(from.rotation(parent), to.rotation(matchParent))) return 'other';
      isShifted ||= offset > slack;
    }
    isTurned ||= !isSameTurn(from.rotation(joint), to.rotation(match));
  }
  if (4 * unlike > bones.length || (unlike > 0 && !isTurned)) return 'other';
  // Joints that are turned while the shape is the same have other axes.
  return isReshaped ? 'posed' : isTurned || isShifted ? 'other' : 'same';
}

function hasMovedAncestor(joints: readonly Joint[], joint: number, moved: ReadonlySet<number>): boolean {
  for (let above = joint; above >= 0; above = joints[above].parent) if (moved.has(above)) return true;
  return false;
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
