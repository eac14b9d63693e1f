import type { Chunk } from '../chunks.ts';
import type { CrowdEntry } from '../scene/crowd-table.ts';
import { type GpuRoster, GROUPS_A_LIST, listOf } from './gpu-roster.ts';
import { type Dispatch, encodeDispatches, type Kernels } from './kernels.ts';
import { type Bindings, Resources, readBuffer } from './resources.ts';

export const ENTRY_BYTES = 48;

/** The size of a `SmallList` of shaders/engine/webgpu/pose.wgsl with room for so many members. */
export const smallListBytes = (members: number): number => 16 + 48 * Math.max(members, 1);

/** Poses chunks into `bindings.palette`. `binds` chooses between drawing and reading back. */
export function poseChunks(
  resources: Resources,
  kernels: Kernels,
  roster: GpuRoster,
  bindings: Bindings,
  chunks: readonly Omit<Chunk, 'batches'>[],
  binds: 'meshBinds' | 'jointBinds',
): Dispatch {
  let threads = 0;
  // `Chunk` in shaders/engine/webgpu/pose.wgsl.
  const table = chunks.flatMap(({ troupe, skip, count, blended, firstEntry }) => {
    const { motion } = troupe.crowd.model;
    const members = [threads, listOf({ troupe, blended }), skip, count];
    threads += count;
    return [
      ...members,
      troupe.modelStart,
      roster.detailStart(troupe),
      motion[binds],
      firstEntry,
      motion.stride,
    ];
  });
  const buffer = resources.buffer('chunks', GPUBufferUsage.STORAGE, new Uint32Array(table));
  return kernels.pose(threads, { ...roster.bindings, ...bindings, chunks: buffer });
}

/** Runs the frame's own pose shader over a list of one member. */
export async function readPose(
  device: GPUDevice,
  kernels: Kernels,
  roster: GpuRoster,
  troupe: CrowdEntry,
  member: number,
): Promise<Float32Array> {
  const { STORAGE, COPY_SRC } = GPUBufferUsage;
  const { jointStride, firstBindEntry } = troupe.crowd.model.motion;
  const resources = new Resources(device, 'pose to read');
  const chunk = { troupe, blended: false, skip: 0, count: 1, firstEntry: 0 };
  const bindings = {
    palette: resources.buffer('palette', STORAGE | COPY_SRC, jointStride * ENTRY_BYTES),
    seen: resources.buffer(
      'seen',
      STORAGE,
      Uint32Array.of(listOf(chunk) * GROUPS_A_LIST, 0, troupe.firstMember + member),
    ),
    seenCount: resources.buffer('seen count', STORAGE, Uint32Array.of(1)),
    smallList: resources.buffer('small members', STORAGE, smallListBytes(0)),
  };
  const encoder = device.createCommandEncoder({ label: 'read a pose' });
  encodeDispatches(encoder, [poseChunks(resources, kernels, roster, bindings, [chunk], 'jointBinds')]);
  device.queue.submit([encoder.finish()]);
  const read = readBuffer(device, bindings.palette);
  resources.destroy();
  return new Float32Array(await read, firstBindEntry * ENTRY_BYTES);
}
