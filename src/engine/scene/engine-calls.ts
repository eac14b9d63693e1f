import { transfer } from 'comlink';
import { RigstageError } from '../../rig/error.ts';
import type { Bounds } from '../../rig/rig.ts';
import type { Column } from '../../rig/threads/member-fields.ts';
import type { SharedRig } from '../../rig/threads/share-rig.ts';
import type { Transfer } from '../../rig/threads/transfer.ts';
import type { GpuEngine } from '../gpu-engine.ts';
import type { CrowdSetup, CrowdState } from '../members/crowd-state.ts';
import { LodJobs, type LodResult, type LodSource } from '../models/lod-jobs.ts';
import type { Updated } from '../models/model-editor.ts';
import { ModelUpdates } from '../models/model-updates.ts';
import type { MovementCall } from '../movement/calls.ts';
import { buffersOf, type PackedModel } from '../pack/packed-model.ts';
import type { EngineContext } from './engine-context.ts';
import { find } from './scene.ts';

interface StartedJob {
  readonly bounds: Bounds;
  readonly source?: Transfer<LodSource> & { readonly job: number };
}

/** What the calls need of the host that offers them. */
export interface CallContext {
  readonly engine: EngineContext;
  /** Queues a change, and sees to what must follow it. */
  change(change: () => unknown, isBarrier?: boolean): Promise<void>;
  /** The engine on the present GPU, up to date with the scene. */
  updatedGpu(): GpuEngine;
}

/** What a page's models and crowds ask of any host, whichever renderer draws them. Calls take effect in the order made. */
export class EngineCalls {
  #context!: CallContext;
  #updates!: ModelUpdates;
  #lodJobs!: LodJobs;
  /** For each model that a crowd was assigned: that crowd, and its own model. */
  readonly #assigned = new Map<number, readonly [crowd: number, base: number]>();

  /** Comes before any call. */
  protected connect(context: CallContext): void {
    this.#context = context;
    this.#updates = new ModelUpdates(context.engine);
    this.#lodJobs = new LodJobs(context.engine);
  }

  protected get editors(): ModelUpdates['editors'] {
    return this.#updates.editors;
  }

  /** Gets the code and the memory for the columns that a batch of changes announces. */
  protected async addColumns(
    changes: readonly (readonly [name: string, ...unknown[]])[],
    onError: (error: unknown) => void,
  ): Promise<void> {
    const announced = changes.flatMap(([name, ...rest]) =>
      name === 'setColumns' ? [rest as [number, Column[]]] : [],
    );
    for (const [id, columns] of new Map(announced))
      await this.#context.engine.setColumns(id, columns).catch(onError);
  }

  addModel(id: number, model: PackedModel): Promise<void> {
    const { engine } = this.#context;
    return engine.queue.start(() => engine.store.add(id, model));
  }

  /** Tells the host the rig that a model was packed from, which updates and picking need. */
  shareRig(id: number, rig: SharedRig): Promise<void> {
    return this.#updates.share(id, rig);
  }

  /** Makes the model, if there is none of that number. */
  updateModel(id: number, rig: SharedRig): Promise<Updated> {
    return this.#updates.update(id, rig);
  }

  /** Draws a crowd with a model that an update has made, until that is removed. Its own, `base`, has the same clips. */
  assignModel(id: number, crowd: number, base: number): Promise<void> {
    return this.#context.change(async () => {
      await this.#context.engine.setModel(crowd, id);
      this.#assigned.set(id, [crowd, base]);
    });
  }

  /** Measures the bounds that updates have only estimated, and gives what the model's levels are to be made of. */
  startLodJob(id: number): Promise<StartedJob | undefined> {
    const { queue, scene } = this.#context.engine;
    return queue.run(async () => {
      await this.#updates.editors.get(id)?.measure();
      const model = scene.models.get(id);
      const started = model && this.#lodJobs.start(model);
      if (!started) return model && { bounds: model.bounds };
      const transferables = buffersOf(started.source.detail);
      const source = { job: started.job, value: started.source, transferables };
      return transfer({ bounds: model.bounds, source }, transferables);
    });
  }

  finishLodJob(id: number, job: number, result: LodResult): Promise<void> {
    return this.#context.change(() => this.#lodJobs.finish(id, job, result), false);
  }

  removeModel(id: number): Promise<void> {
    const { engine } = this.#context;
    return this.#context.change(async () => {
      const assigned = this.#assigned.get(id);
      if (assigned && engine.scene.crowds.has(assigned[0])) await engine.setModel(...assigned);
      this.#assigned.delete(id);
      this.#updates.editors.delete(id);
      engine.store.remove(id);
    });
  }

  addCrowd(id: number, model: number, setup: CrowdSetup): Promise<void> {
    const { engine } = this.#context;
    engine.expect(id, setup.count, model);
    return this.#context.change(() => engine.addCrowd(id, model, setup));
  }

  setCount(id: number, count: number): Promise<void> {
    const { engine } = this.#context;
    engine.expect(id, count);
    return this.#context.change(() => engine.setCount(id, count));
  }

  /** Makes one of the calls whose code is fetched when first needed. It has the number of a batch of changes. */
  move(id: number, call: MovementCall, batch: number): Promise<void> {
    return this.#context.change(async () =>
      (await import('../movement/calls.ts')).applyCall(this.#context.engine, id, call, batch),
    );
  }

  /** The page has checked that the crowd has so many members, but by a count that may have been refused since. */
  #crowdOf(id: number, members: number, call: string): CrowdState {
    const crowd = find(this.#context.engine.scene.crowds, id);
    if (members <= crowd.count) return crowd;
    throw new RigstageError(
      'too-large',
      `${call}: the GPU had no room for member ${members - 1}. Ask for fewer.`,
    );
  }

  async readPose(id: number, member: number): Promise<Float32Array> {
    const { queue } = this.#context.engine;
    const [pose] = await queue.run(() => {
      const crowd = this.#crowdOf(id, member + 1, 'readPose');
      // In a list, it lets later calls go ahead while it waits for the GPU.
      return [this.#context.updatedGpu().readPose(crowd, member)];
    });
    return pose;
  }

  readPositions(id: number, first: number, count: number): Promise<Float32Array> {
    const { queue, scene } = this.#context.engine;
    return queue.run(async () => {
      const { readPositions } = await import('../members/read-members.ts');
      const positions = readPositions(
        this.#crowdOf(id, first + count, 'readPositions'),
        first,
        count,
        scene.clock.read(),
      );
      return transfer(positions, [positions.buffer]);
    });
  }
}
