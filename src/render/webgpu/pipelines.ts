import { Feature } from '../../engine/pack/features.ts';
import { type Bindings, bindGroup } from '../../engine/webgpu/resources.ts';
import { memoize } from '../../rig/memoize.ts';
import { type Editions, editionFor } from '../editions.ts';
import { type Program, pipelineState } from '../passes/pass.ts';
import { VERTEX_BUFFERS } from './mesh.ts';
import { DEPTH_FORMAT, type Targets } from './targets.ts';
import { type RenderVariants, renderVariants } from './variants.ts';

const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const UNDER: GPUBlendComponent = { srcFactor: 'one-minus-dst-alpha', dstFactor: 'one' };
const BLENDS: Record<'over' | 'under' | 'multiply', GPUBlendState> = {
  over: { color: OVER, alpha: OVER },
  under: { color: UNDER, alpha: UNDER },
  multiply: { color: { srcFactor: 'zero', dstFactor: 'src' }, alpha: OVER },
};

/** Of the impostors' atlas, in the order of its layers. */
export const layerFormats = (features: number): GPUTextureFormat[] => [
  'rgba8unorm',
  'rgba8unorm',
  features & Feature.VARIED ? 'rgba8unorm' : 'r8unorm',
  ...(features & Feature.ENVIRONMENT ? (['rgba8unorm'] as const) : []),
];

const BUFFERS: Record<Program['geometry'], GPUVertexBufferLayout[]> = {
  members: VERTEX_BUFFERS,
  impostors: [
    {
      arrayStride: 0,
      stepMode: 'instance',
      attributes: [{ shaderLocation: 0, offset: 0, format: 'uint32x4' }],
    },
  ],
  generated: [],
};

export interface BoundPipeline {
  readonly pipeline: GPURenderPipeline;
  readonly group: GPUBindGroup;
}

/** A program's render pipeline for each set of features. */
export class Pipelines {
  readonly variants: RenderVariants;
  readonly #device: GPUDevice;
  readonly #shaderFor: (features: number) => WgslShader;

  constructor(
    device: GPUDevice,
    { format, sampleCount }: Targets,
    program: Program,
    first: WgslShader,
    editions: Editions<WgslShader> = {},
  ) {
    const moduleOf = memoize((shader: WgslShader) => device.createShaderModule(shader));
    const isPicture = program.target === 'picture';
    this.#device = device;
    this.#shaderFor = (features) => editionFor(first, features, editions);
    this.variants = renderVariants(device, (features) => {
      const { blend, writesDepth, cullsBackFaces } = pipelineState(program, features);
      const shader = this.#shaderFor(features);
      const stage = {
        module: moduleOf(shader),
        constants: shader.code.includes('override features') ? { features } : undefined,
      };
      const layers = layerFormats(features).map((format) => ({ format }));
      const targets = {
        picture: [{ format, blend: blend && BLENDS[blend] }],
        'shadow map': [],
        samples: layers,
        atlas: layers,
      };
      const depthStencil: GPUDepthStencilState = {
        format: DEPTH_FORMAT,
        depthCompare: 'less-equal',
        depthWriteEnabled: writesDepth,
        depthBiasSlopeScale: program.slopeBias ?? 0,
      };
      return {
        label: `${shader.label} with features ${features}`,
        layout: 'auto',
        vertex: { ...stage, buffers: BUFFERS[program.geometry] },
        fragment: { ...stage, targets: targets[program.target] },
        primitive: { cullMode: cullsBackFaces ? 'back' : 'none' },
        depthStencil: program.target === 'atlas' ? undefined : depthStencil,
        multisample: { count: isPicture ? sampleCount : 1 },
      };
    });
  }

  bind(features: number, bindings: Bindings): BoundPipeline {
    const pipeline = this.variants.get(features);
    return { pipeline, group: bindGroup(this.#device, pipeline, this.#shaderFor(features), bindings) };
  }
}

export function usePipeline(pass: GPURenderPassEncoder, { pipeline, group }: BoundPipeline): void {
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, group);
}
