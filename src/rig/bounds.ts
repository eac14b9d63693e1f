import { mat4 } from 'wgpu-matrix';
import type { BoundBox } from './bound-boxes.ts';
import { Box } from './box.ts';
import type { Clip } from './clip.ts';
import type { Bounds, Rig } from './rig.ts';
import { samplePose, type WeightedClip, worldMatrices } from './sample-pose.ts';

/** Joints to pose in all. It keeps a file with many long clips from taking seconds to measure. */
const SAMPLING_BUDGET = 32_000;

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

/** The box of the rest pose, and a box that also holds every clip, found by sampling them. */
export function sampleBounds(rig: Rig, boxes: readonly BoundBox[]): { rest: Bounds; animated: Bounds } {
  const all = new Box();
  const matrix = mat4.create();
  const addPose = (clips: WeightedClip[]): void => {
    const worlds = worldMatrices(rig, samplePose(rig, clips));
    for (const { joint, inverse, box } of boxes)
      all.addTransformed(box, mat4.multiply(worlds[joint], inverse, matrix));
  };
  addPose([]);
  const rest = all.toBounds();
  const count = Math.min(
    Math.max(Math.floor(SAMPLING_BUDGET / rig.joints.length / rig.clips.length), 6),
    240,
  );
  for (const clip of boxes.length > 0 ? rig.clips : []) {
    for (const time of sampleTimes(clip, count)) addPose([{ clip, time, weight: 1 }]);
  }
  return { rest, animated: all.toBounds() };
}
