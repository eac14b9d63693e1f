/** A pipeline for each set of features, compiled in the background where that was foreseen. */
export class Variants<Descriptor, Pipeline> {
  readonly #describe: (features: number) => Descriptor;
  readonly #create: (descriptor: Descriptor) => Pipeline;
  readonly #createAsync: (descriptor: Descriptor) => Promise<Pipeline>;
  readonly #pipelines = new Map<number, Pipeline>();
  readonly #compiling = new Map<number, Promise<unknown>>();

  constructor(
    describe: (features: number) => Descriptor,
    create: (descriptor: Descriptor) => Pipeline,
    createAsync: (descriptor: Descriptor) => Promise<Pipeline>,
  ) {
    this.#describe = describe;
    this.#create = create;
    this.#createAsync = createAsync;
  }

  async prepare(features: number): Promise<void> {
    if (!this.#compiling.has(features) && !this.#pipelines.has(features)) {
      const compiled = this.#createAsync(this.#describe(features));
      this.#compiling.set(
        features,
        compiled.then((pipeline) => this.#pipelines.set(features, pipeline)),
      );
    }
    await this.#compiling.get(features);
  }

  /** If it is not ready, the first frame that uses it waits on the GPU's side. */
  get(features: number): Pipeline {
    const pipeline = this.#pipelines.get(features) ?? this.#create(this.#describe(features));
    this.#pipelines.set(features, pipeline);
    return pipeline;
  }
}

export type RenderVariants = Variants<GPURenderPipelineDescriptor, GPURenderPipeline>;

export function renderVariants(
  device: GPUDevice,
  describe: (features: number) => GPURenderPipelineDescriptor,
): RenderVariants {
  return new Variants(
    describe,
    (descriptor) => device.createRenderPipeline(descriptor),
    (descriptor) => device.createRenderPipelineAsync(descriptor),
  );
}
