import countDraws from '../../../shaders/engine/webgpu/count_draws.wgsl?webgpu';
import countImpostors from '../../../shaders/engine/webgpu/count_impostors.wgsl?webgpu';
import cull from '../../../shaders/engine/webgpu/cull.wgsl?webgpu';
import listImpostors from '../../../shaders/engine/webgpu/list_impostors.wgsl?webgpu';
import pose from '../../../shaders/engine/webgpu/pose.wgsl?webgpu';
import sort from '../../../shaders/engine/webgpu/sort.wgsl?webgpu';
import { type Bindings, bindGroup } from './resources.ts';

const SHADERS = { cull, sort, countDraws, countImpostors, listImpostors, pose };
export const WORKGROUP_SIZE = 64;

/** A run of a compute shader, prepared once and encoded on every frame. */
export interface Dispatch {
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
  /** How many, or where the GPU has written how many. */
  readonly workgroups: number | readonly [buffer: GPUBuffer, offset: number];
}

/** For a dispatch of few threads, looking up how many are needed costs more than starting them all. */
export function sizedByGpu(dispatch: Dispatch, buffer: GPUBuffer, offset: number): Dispatch {
  return typeof dispatch.workgroups === 'number' && dispatch.workgroups > 32
    ? { ...dispatch, workgroups: [buffer, offset] }
    : dispatch;
}

export type Kernel = (threads: number, bindings: Bindings) => Dispatch;
export type Kernels = Record<keyof typeof SHADERS, Kernel>;

export async function createKernel(device: GPUDevice, shader: WgslShader): Promise<Kernel> {
  const compute = { module: device.createShaderModule(shader) };
  const pipeline = await device.createComputePipelineAsync({ label: shader.label, layout: 'auto', compute });
  return (threads, bindings) => ({
    pipeline,
    group: bindGroup(device, pipeline, shader, bindings),
    workgroups: Math.ceil(threads / WORKGROUP_SIZE),
  });
}

export async function createKernels(device: GPUDevice): Promise<Kernels> {
  const kernels = Object.entries(SHADERS).map(async ([name, shader]) => [
    name,
    await createKernel(device, shader),
  ]);
  return Object.fromEntries(await Promise.all(kernels));
}

/** One compute pass for them all. */
export function encodeDispatches(
  encoder: GPUCommandEncoder,
  dispatches: readonly Dispatch[],
  timestampWrites?: GPUComputePassTimestampWrites,
): void {
  const pass = encoder.beginComputePass({ timestampWrites });
  for (const { pipeline, group, workgroups } of dispatches) {
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    if (typeof workgroups === 'number') pass.dispatchWorkgroups(workgroups);
    else pass.dispatchWorkgroupsIndirect(workgroups[0], workgroups[1]);
  }
  pass.end();
}
