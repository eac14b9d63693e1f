import { FEWEST_MEMBERS } from '../impostors/table-rows.ts';
import type { Detail, PackedModel } from '../pack/packed-model.ts';
import type { EngineContext } from '../scene/engine-context.ts';

/** A copy of what a model's detail levels and hulls are made of, for another thread. */
export interface LodSource
  extends Pick<PackedModel, 'batches' | 'parts' | 'binds' | 'motion' | 'restBounds' | 'detail' | 'morphs'> {
  /** Whether an earlier job was given the levels to make, which outlast an edit of the motion. */
  readonly hasLevels?: boolean;
}

/** Each is left out for a model that gains nothing from it. */
export interface LodResult extends Pick<PackedModel, 'hulls'> {
  readonly detail?: Detail;
}

/** Hands out the work of making models' detail levels and hulls, and takes the results. */
export class LodJobs {
  readonly #context: EngineContext;
  /** The last job of each packing. The page has only one under way at a time. */
  readonly #jobs = new WeakMap<PackedModel, { readonly job: number } & Pick<PackedModel, 'durations'>>();
  #lastJob = 0;

  constructor(context: EngineContext) {
    this.#context = context;
  }

  /** It gives a job the first time that it is asked about a packing, and again for a crowd whose motion has been edited. */
  start(model: PackedModel): { readonly job: number; readonly source: LodSource } | undefined {
    const { batches, parts, binds, restBounds, detail, morphs, durations } = model;
    const last = this.#jobs.get(model);
    const crowds = [...this.#context.scene.crowds.values()].filter((crowd) => crowd.model === model);
    const members = crowds.reduce((sum, { count }) => sum + count, 0);
    if (last && (last.durations === durations || members < FEWEST_MEMBERS)) return undefined;
    const job = ++this.#lastJob;
    this.#jobs.set(model, { job, durations });
    const motion = { ...model.motion, rows: new Uint32Array() };
    const source = { detail: structuredClone(detail), morphs, batches, parts, binds, restBounds, motion };
    return { job, source: { ...source, hasLevels: last !== undefined } };
  }

  /** Gives a model what was made for it, unless it has gone or changed meanwhile. */
  async finish(id: number, job: number, { detail, hulls }: LodResult): Promise<void> {
    const { scene, store } = this.#context;
    const model = scene.models.get(id);
    const last = model && this.#jobs.get(model);
    if (!model || last?.job !== job) return;
    if (last.durations === model.durations) model.hulls = hulls;
    if (detail) await store.setDetail(model, detail);
  }
}
