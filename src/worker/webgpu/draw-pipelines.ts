import shader from '../../../shaders/draw.wgsl?webgpu';
import { cullsBackFaces, Feature } from '../pack/features.ts';
import { RUN_LOCATION, VERTEX, VERTEX_BYTES } from '../pack/vertex-layout.ts';
import { type Bindings, bindGroup } from './resources.ts';
import { DEPTH_FORMAT, type Target } from './target.ts';

const BUFFERS: GPUVertexBufferLayout[] = [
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

/** The render pipeline for each set of features. */
export class DrawPipelines {
  readonly #device: GPUDevice;
  readonly #target: Target;
  readonly #module: GPUShaderModule;
  readonly #pipelines = new Map<number, GPURenderPipeline>();
  readonly #compiling = new Map<number, Promise<unknown>>();

  constructor(device: GPUDevice, target: Target) {
    this.#device = device;
    this.#target = target;
    this.#module = device.createShaderModule(shader);
  }

  #describe(features: number): GPURenderPipelineDescriptor {
    const stage = { module: this.#module, constants: { features } };
    const blend = features & Feature.BLENDED ? { color: OVER, alpha: OVER } : undefined;
    return {
      label: `draw with features ${features}`,
      layout: 'auto',
      vertex: { ...stage, buffers: BUFFERS },
      fragment: { ...stage, targets: [{ format: this.#target.format, blend }] },
      primitive: { cullMode: cullsBackFaces(features) ? 'back' : 'none' },
      depthStencil: { format: DEPTH_FORMAT, depthCompare: 'less-equal', depthWriteEnabled: !blend },
      multisample: { count: this.#target.sampleCount },
    };
  }

  /** Compiles in the background, so that no frame waits for it. */
  async prepare(features: number): Promise<void> {
    if (!this.#compiling.has(features)) {
      const compiled = this.#device.createRenderPipelineAsync(this.#describe(features));
      this.#compiling.set(
        features,
        compiled.then((pipeline) => this.#pipelines.set(features, pipeline)),
      );
    }
    await this.#compiling.get(features);
  }

  use(encoder: GPURenderBundleEncoder, features: number, bindings: Bindings): void {
    const pipeline =
      this.#pipelines.get(features) ?? this.#device.createRenderPipeline(this.#describe(features));
    this.#pipelines.set(features, pipeline);
    encoder.setPipeline(pipeline);
    encoder.setBindGroup(0, bindGroup(this.#device, pipeline, shader, bindings));
  }
}
