import type { ReadPose } from '../../render/backend.ts';
import { FrameData } from '../frame-data.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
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
  read: ReadPose,
  entry: CrowdEntry,
  member: number,
  time: number,
): Promise<Float32Array> {
  const { jointOrder } = entry.crowd.model.motion;
  const matrices = new Float32Array(16 * jointOrder.length);
  if (jointOrder.length === 0) return matrices;
  // Poses come out relative to the eye, which new data has at the origin.
  const data = new FrameData();
  data.setTime(time);
  const rows = await read(data, entry, member);
  jointOrder.forEach((joint, place) => {
    for (let i = 0; i < 12; i++) matrices[16 * joint + 4 * (i % 4) + (i >> 2)] = rows[12 * place + i];
    matrices[16 * joint + 15] = 1;
  });
  return matrices;
}
