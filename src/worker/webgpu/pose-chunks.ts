import type { Chunk } from '../chunks.ts';
import type { Troupe } from '../scene/roster.ts';
import type { Dispatch, Kernels } from './kernels.ts';
import { encodeDispatches } from './kernels.ts';
import { type Bindings, Resources, readBuffer } from './resources.ts';

export const ENTRY_BYTES = 48;

/** Poses chunks into `bindings.palette`: for drawing, or with `everyJoint` for reading back. */
export function poseChunks(
  resources: Resources,
  kernels: Kernels,
  bindings: Bindings,
  chunks: readonly Omit<Chunk, 'batches'>[],
  everyJoint = false,
): Dispatch {
  let threads = 0;
  // `Chunk` in shaders/webgpu/pose.wgsl.
  const table = chunks.flatMap(({ troupe, skip, count, blended, firstEntry }) => {
    const { meshBinds, jointBinds, stride } = troupe.crowd.model.motion;
    const firstThread = threads;
    threads += count;
    return [
      firstThread,
      troupe.index,
      skip,
      count,
      Number(blended),
      troupe.modelStart,
      everyJoint ? jointBinds : meshBinds,
      firstEntry,
      stride,
    ];
  });
  return kernels.pose(threads, {
    ...bindings,
    chunks: resources.buffer('chunks', GPUBufferUsage.STORAGE, new Uint32Array(table)),
  });
}

/** Runs the frame's own pose shader over a list of one member. */
export async function readPose(
  device: GPUDevice,
  kernels: Kernels,
  bindings: Bindings,
  troupe: Troupe,
  member: number,
): Promise<Float32Array> {
  const { STORAGE, COPY_SRC } = GPUBufferUsage;
  const { jointStride, firstBindEntry } = troupe.crowd.model.motion;
  const resources = new Resources(device, 'pose to read');
  const palette = resources.buffer('palette', STORAGE | COPY_SRC, jointStride * ENTRY_BYTES);
  const seen = resources.buffer(
    'seen',
    STORAGE,
    Uint32Array.of(troupe.index, 0, troupe.firstMember + member),
  );
  const seenCount = resources.buffer('seen count', STORAGE, Uint32Array.of(1));
  const chunk = { troupe, blended: false, skip: 0, count: 1, firstEntry: 0 };
  const encoder = device.createCommandEncoder({ label: 'read a pose' });
  encodeDispatches(encoder, [
    poseChunks(resources, kernels, { ...bindings, palette, seen, seenCount }, [chunk], true),
  ]);
  device.queue.submit([encoder.finish()]);
  const read = readBuffer(device, palette);
  resources.destroy();
  return new Float32Array(await read, firstBindEntry * ENTRY_BYTES);
}
