import { transfer } from 'comlink';
import type { Bounds, Rig } from '../../rig/rig.ts';
import type { Connection } from '../connection/connection.ts';
import type { WorkerLink } from '../connection/worker-link.ts';
import type { LoaderCalls } from '../protocol.ts';
import type { LoaderPool } from './loader-pool.ts';

/** Milliseconds after a model first shows, or is last updated. The first frames and further edits come first. */
const PAUSE = 250;

/** Milliseconds without work after which the worker is ended, to free the simplifier's memory. */
const IDLE = 5000;

/** What the scheduler needs of a model. */
interface Model {
  readonly id: number;
  readonly isDisposed: boolean;
  toRig(): Rig;
  measure(measures: { readonly bounds?: Bounds }): void;
}

/** Has models' detail levels and exact bounds made in the background, one model at a time. */
export class LodScheduler {
  readonly #connection: Connection;
  readonly #loaders: LoaderPool;
  readonly #simplify: boolean;
  /** The models whose work is yet to be queued, with their timers once they show. */
  readonly #waiting = new Map<Model, ReturnType<typeof setTimeout> | undefined>();
  #queue: Promise<void> = Promise.resolve();
  /** A worker of its own, while there is work, so that no load waits for it. */
  #link: WorkerLink<LoaderCalls> | undefined;
  /** The model that that worker has. */
  #current: Model | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(connection: Connection, loaders: LoaderPool, simplify: boolean) {
    this.#loaders = loaders;
    this.#connection = connection;
    this.#simplify = simplify;
  }

  add(model: Model): void {
    this.#waiting.set(model, undefined);
  }

  /** Call when a model gets a crowd. */
  start(model: Model): void {
    if (!this.#waiting.has(model)) return;
    this.#connection.send(async (host) => {
      await host.shown();
      if (this.#waiting.has(model) && !this.#waiting.get(model)) this.restart(model);
    });
  }

  /** Call when a model has been updated. */
  restart(model: Model): void {
    this.forget(model);
    if (!model.isDisposed)
      this.#waiting.set(
        model,
        setTimeout(() => this.#enqueue(model), PAUSE),
      );
  }

  forget(model: Model): void {
    clearTimeout(this.#waiting.get(model));
    this.#waiting.delete(model);
    if (model.isDisposed && model === this.#current && this.#link) this.#loaders.close(this.#link);
  }

  /** Its timers would keep a stage that has ended, and its models, in memory. */
  end(): void {
    for (const model of this.#waiting.keys()) this.forget(model);
    clearTimeout(this.#idleTimer);
  }

  /** Does all the work now, and resolves when it is done. */
  finish(): Promise<void> {
    for (const model of this.#waiting.keys()) this.#enqueue(model);
    return this.#queue;
  }

  #enqueue(model: Model): void {
    this.forget(model);
    this.#queue = this.#queue.then(async () => {
      clearTimeout(this.#idleTimer);
      await this.#buildLevels(model).catch((error) => model.isDisposed || this.#connection.report(error));
      this.#current = undefined;
      const link = this.#link;
      if (link && !link.ended) this.#idleTimer = setTimeout(() => this.#loaders.close(link), IDLE);
    });
  }

  async #buildLevels(model: Model): Promise<void> {
    const connection = this.#connection;
    const { parts, sources: _, ...rest } = model.toRig();
    // Levels are made from the packed vertices, so neither the rig's own nor what it only carries need be copied.
    const rig = {
      ...rest,
      parts: parts.map((part) => ({
        ...part,
        mesh: { positions: new Float32Array() },
        material: { ...part.material, gltf: undefined },
      })),
    };
    const { bounds, source } = (await connection.call((host) => host.startLodJob(model.id))) ?? {};
    model.measure({ bounds });
    if (!source || model.isDisposed) return;
    this.#current = model;
    if (!this.#link || this.#link.ended) this.#link = this.#loaders.open();
    const result = await this.#link.call((loader) =>
      loader.buildLevels(rig, transfer(source.value, source.transferables), this.#simplify),
    );
    await connection.call((host) =>
      host.finishLodJob(model.id, source.job, transfer(result.value, result.transferables)),
    );
  }
}
