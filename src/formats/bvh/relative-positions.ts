import type { Track } from '../../rig/clip.ts';
import type { Warnings } from '../model-file.ts';
import type { BvhJoint } from './hierarchy.ts';

/** A bone that starts at less than this share of its OFFSET's length has collapsed. */
const COLLAPSED = 0.1;
/** Fewer collapsed bones than this may be meant. */
const FEWEST_BONES = 3;

const squareOf = (v: ArrayLike<number>): number => v[0] * v[0] + v[1] * v[1] + v[2] * v[2];

/**
 * Position channels replace a joint's OFFSET, but below the root MakeHuman writes the difference from it. Where
 * replacing would collapse most such bones, this adds the offsets to the tracks' values, in place.
 */
export function repairRelativePositions(
  tracks: readonly Track[],
  joints: readonly BvhJoint[],
  warnings: Warnings,
): void {
  const moves = tracks.filter(
    ({ joint, property }) =>
      property === 'translation' && joints[joint].parent >= 0 && squareOf(joints[joint].offset) > 0,
  );
  const collapsed = moves.filter(
    ({ joint, values }) => squareOf(values) < COLLAPSED ** 2 * squareOf(joints[joint].offset),
  );
  if (collapsed.length < FEWEST_BONES || 2 * collapsed.length <= moves.length) return;

  warnings.add(
    'Position channels below the root are near 0, so they are added to each OFFSET and do not replace it.',
  );
  for (const { joint, values } of moves) {
    const { offset, channels } = joints[joint];
    for (const { property, axis } of channels) {
      if (property !== 'translation') continue;
      for (let i = axis; i < values.length; i += 3) values[i] += offset[axis];
    }
  }
}
