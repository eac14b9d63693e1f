import type { DetailSource } from '../detail/build-detail.ts';
import type { Detail, PackedModel } from '../pack/packed-model.ts';
import type { EngineContext } from '../scene/engine-context.ts';

/** A copy of what a model's detail levels are made of, for another thread. */
export interface LodJob {
  readonly job: number;
  readonly source: DetailSource;
}

/** Hands out the work of making models' detail levels, and takes the results. */
export class LodJobs {
  readonly #context: EngineContext;
  /** Ties levels that are being made to the packing that they are for. */
  readonly #jobs = new WeakMap<PackedModel, number>();
  #lastJob = 0;

  constructor(context: EngineContext) {
    this.#context = context;
  }

  /** It gives a job only the first time that it is asked about a packing. */
  start(model: PackedModel): LodJob | undefined {
    if (this.#jobs.has(model)) return undefined;
    const job = ++this.#lastJob;
    this.#jobs.set(model, job);
    const { batches, binds, restBounds } = model;
    const motion = { ...model.motion, rows: new Uint32Array() };
    return { job, source: { detail: structuredClone(model.detail), batches, binds, restBounds, motion } };
  }

  /** Gives a model its levels, unless it has gone or been packed again meanwhile. */
  async finish(id: number, job: number, detail: Detail): Promise<void> {
    const { scene, store } = this.#context;
    const model = scene.models.get(id);
    if (model && this.#jobs.get(model) === job) await store.setDetail(model, detail);
  }
}
