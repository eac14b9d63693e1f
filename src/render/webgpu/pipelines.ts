import { type Bindings, bindGroup } from '../../engine/webgpu/resources.ts';
import { type Program, pipelineState } from '../passes/pass.ts';
import { VERTEX_BUFFERS } from './mesh.ts';
import { DEPTH_FORMAT, type Targets } from './targets.ts';
import { type RenderVariants, renderVariants } from './variants.ts';

const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const BLENDS: Record<'over' | 'multiply', GPUBlendState> = {
  over: { color: OVER, alpha: OVER },
  multiply: { color: { srcFactor: 'zero', dstFactor: 'src' }, alpha: OVER },
};

export interface BoundPipeline {
  readonly pipeline: GPURenderPipeline;
  readonly group: GPUBindGroup;
}

/** A program's render pipeline for each set of features. */
export class Pipelines {
  readonly variants: RenderVariants;
  readonly #device: GPUDevice;
  readonly #shader: WgslShader;

  constructor(device: GPUDevice, { format, sampleCount }: Targets, program: Program, shader: WgslShader) {
    const module = device.createShaderModule(shader);
    const isPicture = program.target === 'picture';
    this.#device = device;
    this.#shader = shader;
    this.variants = renderVariants(device, (features) => {
      const { blend, cullsBackFaces } = pipelineState(program, features);
      const stage = { module, constants: { features } };
      return {
        label: `${shader.label} with features ${features}`,
        layout: 'auto',
        vertex: program.geometry === 'members' ? { ...stage, buffers: VERTEX_BUFFERS } : { module },
        fragment: { ...stage, targets: isPicture ? [{ format, blend: blend && BLENDS[blend] }] : [] },
        primitive: { cullMode: cullsBackFaces ? 'back' : 'none' },
        depthStencil: {
          format: DEPTH_FORMAT,
          depthCompare: 'less-equal',
          depthWriteEnabled: !blend,
          depthBiasSlopeScale: program.slopeBias ?? 0,
        },
        multisample: { count: isPicture ? sampleCount : 1 },
      };
    });
  }

  bind(features: number, bindings: Bindings): BoundPipeline {
    const pipeline = this.variants.get(features);
    return { pipeline, group: bindGroup(this.#device, pipeline, this.#shader, bindings) };
  }
}

export function usePipeline(pass: GPURenderPassEncoder, { pipeline, group }: BoundPipeline): void {
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
}
