import type { ReadPose } from '../../render/backend.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Workshop } from '../../worker/host-context.ts';
import { FrameData } from '../frame-data.ts';
import { find } from '../scene/scene.ts';
import type { CrowdState } from './crowd-state.ts';
import { Field, MEMBER_WORDS, progress } from './member-records.ts';

/** Where some members are at `time`: xyz each. */
export function readPositions(
  { records }: CrowdState,
  first: number,
  count: number,
  time: number,
): Float32Array<ArrayBuffer> {
  const positions = new Float32Array(3 * count);
  for (let index = 0, at = first * MEMBER_WORDS; index < count; index++, at += MEMBER_WORDS) {
    const glided = progress(records.elapsed(at, time), records.floats[at + Field.glide]);
    for (let axis = 0; axis < 3; axis++) positions[3 * index + axis] = records.coordinate(at, axis, glided);
  }
  return positions;
}

/** A column-major world matrix for each joint, in the rig's order, as the GPU computes it now. */
export async function readPose(
  { scene, display }: Workshop,
  read: ReadPose,
  id: number,
  member: number,
): Promise<Float32Array> {
  const { renderer } = display;
  const crowd = find(scene.crowds, id);
  // The page has checked that, but may not have heard of a retreat yet.
  if (member >= crowd.count)
    throw new RigstageError(
      'too-large',
      `readPose: the GPU ran out of memory, and member ${member} is gone. Ask for fewer.`,
    );
  const [troupe] = renderer.upload().entries.filter((troupe) => troupe.crowd === crowd);
  const { jointOrder } = crowd.model.motion;
  const matrices = new Float32Array(16 * jointOrder.length);
  if (jointOrder.length === 0) return matrices;
  // Poses come out relative to the eye, which new data has at the origin.
  const data = new FrameData();
  data.setTime(scene.clock.read());
  const rows = await read(data, troupe, member);
  jointOrder.forEach((joint, place) => {
    for (let i = 0; i < 12; i++) matrices[16 * joint + 4 * (i % 4) + (i >> 2)] = rows[12 * place + i];
    matrices[16 * joint + 15] = 1;
  });
  return matrices;
}
