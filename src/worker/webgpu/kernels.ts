import countDraws from '../../../shaders/webgpu/count_draws.wgsl?webgpu';
import cull from '../../../shaders/webgpu/cull.wgsl?webgpu';
import pose from '../../../shaders/webgpu/pose.wgsl?webgpu';
import sort from '../../../shaders/webgpu/sort.wgsl?webgpu';
import { type Bindings, bindGroup } from './resources.ts';

const SHADERS = { cull, sort, countDraws, pose };
const WORKGROUP_SIZE = 64;

/** A run of a compute shader, prepared once and encoded on every frame. */
export interface Dispatch {
  readonly pipeline: GPUComputePipeline;
  readonly group: GPUBindGroup;
  readonly workgroups: number;
}

export type Kernels = Record<keyof typeof SHADERS, (threads: number, bindings: Bindings) => Dispatch>;

export async function createKernels(device: GPUDevice): Promise<Kernels> {
  const kernels = Object.entries(SHADERS).map(async ([name, shader]) => {
    const compute = { module: device.createShaderModule(shader) };
    const pipeline = await device.createComputePipelineAsync({
      label: shader.label,
      layout: 'auto',
      compute,
    });
    const prepare = (threads: number, bindings: Bindings): Dispatch => ({
      pipeline,
      group: bindGroup(device, pipeline, shader, bindings),
      workgroups: Math.ceil(threads / WORKGROUP_SIZE),
    });
    return [name, prepare];
  });
  return Object.fromEntries(await Promise.all(kernels));
}

export function encodeDispatches(encoder: GPUCommandEncoder, dispatches: readonly Dispatch[]): void {
  const pass = encoder.beginComputePass();
  let current: GPUComputePipeline | undefined;
  for (const { pipeline, group, workgroups } of dispatches) {
    if (pipeline !== current) pass.setPipeline(pipeline);
    current = pipeline;
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(workgroups);
  }
  pass.end();
}
