import { mat4 } from 'wgpu-matrix';
import type { BoundBox } from './bound-boxes.ts';
import { Box } from './box.ts';
import type { Clip, Track } from './clip.ts';
import { parentsFirst } from './hierarchy.ts';
import { applyClip, composeWorld } from './pose-in-place.ts';
import type { Bounds, Rig } from './rig.ts';
import { samplePose } from './sample-pose.ts';

/** Joints to pose in all. It keeps a file with many long clips from taking seconds to measure. */
const SAMPLING_BUDGET = 32_000;
/** The same between edits: about a millisecond's worth. */
const ESTIMATING_BUDGET = 1000;

/** Evenly spaced times, and the times of the keys, where extremes usually are: at most `count` of each. */
function sampleTimes({ duration, tracks }: Clip, count: number): Set<number> {
  const keys = new Set<number>();
  for (const times of new Set(tracks.map((track) => track.times))) for (const time of times) keys.add(time);
  const every = Math.ceil(keys.size / count);
  return new Set([
    ...[...keys].filter((_, key) => key % every === 0),
    ...Array.from({ length: count + 1 }, (_, step) => (duration * step) / count),
  ]);
}

/** Makes a search for the joints that a clip moves, parents first, which takes no longer than its answer is. */
function createMovedFinder({ joints }: Rig): (clip: Clip) => number[] {
  // In this order, a joint and its descendants are one run.
  const order = parentsFirst(joints);
  const starts = new Int32Array(joints.length);
  const lengths = new Int32Array(joints.length).fill(1);
  for (let at = order.length - 1; at >= 0; at--) {
    const joint = order[at];
    starts[joint] = at;
    if (joints[joint].parent >= 0) lengths[joints[joint].parent] += lengths[joint];
  }
  return ({ tracks }) => {
    const moved: number[] = [];
    let at = 0;
    for (const start of Int32Array.from(tracks, ({ joint }) => starts[joint]).sort()) {
      for (at = Math.max(at, start); at < start + lengths[order[start]]; at++) moved.push(order[at]);
    }
    return moved;
  };
}

/** The box of the rest pose, and a box that also holds every clip, found by sampling them. An estimate samples far less. */
export function sampleBounds(
  rig: Rig,
  boxes: readonly BoundBox[],
  isEstimate = false,
): { rest: Bounds; animated: Bounds } {
  const { joints, clips } = rig;
  const carried: BoundBox[][] = joints.map(() => []);
  for (const box of boxes) carried[box.joint].push(box);
  const pose = samplePose(rig);
  const worlds = joints.map(() => mat4.create());
  const all = new Box();
  const matrix = mat4.create();
  const addPose = (moved: readonly number[]): void => {
    for (const joint of moved) {
      const { parent } = joints[joint];
      const world = composeWorld(pose[joint], parent < 0 ? undefined : worlds[parent], worlds[joint]);
      for (const { inverse, box } of carried[joint])
        all.addTransformed(box, mat4.multiply(world, inverse, matrix));
    }
  };
  addPose(parentsFirst(joints));
  const rest = all.toBounds();
  if (boxes.length === 0 || clips.length === 0) return { rest, animated: all.toBounds() };

  const restPose = samplePose(rig);
  const findMoved = createMovedFinder(rig);
  const undo = (tracks: readonly Track[]): void => {
    for (const { joint, property } of tracks) {
      const changed = property === 'angle' ? 'rotation' : property;
      pose[joint][changed].set(restPose[joint][changed]);
    }
  };
  const [budget, least] = isEstimate ? [ESTIMATING_BUDGET, 1] : [SAMPLING_BUDGET, 6];
  const count = Math.min(Math.max(Math.floor(budget / joints.length / clips.length), least), 240);
  for (const clip of clips) {
    const moved = findMoved(clip);
    const angleTracks = clip.tracks.filter(({ property }) => property === 'angle');
    for (const time of sampleTimes(isEstimate ? { ...clip, tracks: [] } : clip, count)) {
      undo(angleTracks);
      applyClip(pose, clip, time);
      addPose(moved);
    }
    undo(clip.tracks);
    addPose(moved);
  }
  return { rest, animated: all.toBounds() };
}
