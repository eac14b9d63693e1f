import shader from '../../../shaders/render/draw.wgsl?webgpu';
import { cullsBackFaces, Feature, isBlended } from '../../engine/pack/features.ts';
import { RUN_LOCATION, VERTEX, VERTEX_BYTES } from '../../engine/pack/vertex-layout.ts';
import { type Bindings, usePipeline } from '../../engine/webgpu/resources.ts';
import { type RenderVariants, renderVariants } from '../../engine/webgpu/variants.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';

export const VERTEX_BUFFERS: GPUVertexBufferLayout[] = [
  {
    arrayStride: VERTEX_BYTES,
    attributes: Object.values(VERTEX).map((attribute, shaderLocation) => ({ ...attribute, shaderLocation })),
  },
  // A stride of 0 gives every instance the same value. It does what `firstInstance` would, which is optional.
  {
    arrayStride: 0,
    stepMode: 'instance',
    attributes: [{ shaderLocation: RUN_LOCATION, offset: 0, format: 'uint32x2' }],
  },
];

const OVER: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };
const MULTIPLY: GPUBlendComponent = { srcFactor: 'zero', dstFactor: 'src' };

export function blendState(features: number): GPUBlendState | undefined {
  return isBlended(features)
    ? { color: features & Feature.TINTING ? MULTIPLY : OVER, alpha: OVER }
    : undefined;
}

/** The render pipeline for each set of features. */
export class DrawPipelines {
  readonly #device: GPUDevice;
  readonly #target: Target;
  readonly #module: GPUShaderModule;
  readonly variants: RenderVariants;

  constructor(device: GPUDevice, target: Target) {
    this.#device = device;
    this.#target = target;
    this.#module = device.createShaderModule(shader);
    this.variants = renderVariants(device, (features) => this.#describe(features));
  }

  #describe(features: number): GPURenderPipelineDescriptor {
    const stage = { module: this.#module, constants: { features } };
    const blend = blendState(features);
    return {
      label: `draw with features ${features}`,
      layout: 'auto',
      vertex: { ...stage, buffers: VERTEX_BUFFERS },
      fragment: { ...stage, targets: [{ format: this.#target.format, blend }] },
      primitive: { cullMode: cullsBackFaces(features) ? 'back' : 'none' },
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'less-equal', depthWriteEnabled: !blend },
      multisample: { count: this.#target.sampleCount },
    };
  }

  use(encoder: GPURenderBundleEncoder, features: number, bindings: Bindings): void {
    usePipeline(this.#device, encoder, this.variants.get(features), shader, bindings);
  }
}
