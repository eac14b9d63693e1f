import countDraws from '../../../shaders/engine/webgpu/count_draws.wgsl?webgpu';
import cull from '../../../shaders/engine/webgpu/cull.wgsl?webgpu';
import pose from '../../../shaders/engine/webgpu/pose.wgsl?webgpu';
import sort from '../../../shaders/engine/webgpu/sort.wgsl?webgpu';
import type { PassTimer } from './pass-timer.ts';
import { type Bindings, bindGroup } from './resources.ts';

const SHADERS = { cull, sort, countDraws, pose };
const WORKGROUP_SIZE = 64;

/** A run of a compute shader, prepared once and encoded on every frame. */
export interface Dispatch {
  /** What it counts as when passes are timed. */
  readonly name: string;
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
      name: name === 'pose' ? name : 'cull',
      pipeline,
      group: bindGroup(device, pipeline, shader, bindings),
      workgroups: Math.ceil(threads / WORKGROUP_SIZE),
    });
    return [name, prepare];
  });
  return Object.fromEntries(await Promise.all(kernels));
}

/** One pass for them all; with a timer, one for each name. */
export function encodeDispatches(
  encoder: GPUCommandEncoder,
  dispatches: readonly Dispatch[],
  timer?: PassTimer,
): void {
  let pass: GPUComputePassEncoder | undefined;
  let last: Dispatch | undefined;
  for (const dispatch of dispatches) {
    if (!pass || (timer && dispatch.name !== last?.name)) {
      pass?.end();
      pass = encoder.beginComputePass({ timestampWrites: timer?.writes(dispatch.name) });
    }
    if (dispatch.pipeline !== last?.pipeline) pass.setPipeline(dispatch.pipeline);
    pass.setBindGroup(0, dispatch.group);
    if (typeof dispatch.workgroups === 'number') pass.dispatchWorkgroups(dispatch.workgroups);
    else pass.dispatchWorkgroupsIndirect(dispatch.workgroups[0], dispatch.workgroups[1]);
    last = dispatch;
  }
  pass?.end();
}
