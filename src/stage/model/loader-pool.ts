import { type Remote, transfer } from 'comlink';
import type { ModelSource } from '../../formats/read-model.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Rig } from '../../rig/rig.ts';
import { withOwnLists } from '../../rig/share-rig.ts';
import type { Connection } from '../connection/connection.ts';
import { WorkerLink } from '../connection/worker-link.ts';
import { createLoaderWorker } from '../connection/workers.ts';
import type { LoaderCalls, LoadProgress, PreparedModel } from '../protocol.ts';
import { Model } from './model.ts';
import type { LoadOptions } from './model-source.ts';

type Link = WorkerLink<LoaderCalls>;

function aborted(signal: AbortSignal): RigstageError {
  return new RigstageError('aborted', 'The load was cancelled by its signal.', { cause: signal.reason });
}

/** Has other workers read and prepare models, and passes them on to the one that draws. */
export class Loader {
  readonly #connection: Connection;
  readonly #links = new Set<Link>();
  readonly #progress = new Map<number, LoadOptions['onProgress']>();
  /** For the loads that cannot be cancelled. It starts with the stage, so that the first need not wait for it. */
  #shared: Link | undefined = this.open();

  constructor(connection: Connection) {
    this.#connection = connection;
  }

  /** Starts a worker, which ends with the stage unless it is closed before. */
  open(): Link {
    const worker = createLoaderWorker();
    const link: Link = new WorkerLink(worker, () => this.#links.delete(link));
    // Comlink's replies come by too, and name no load.
    worker.addEventListener('message', ({ data }: MessageEvent<LoadProgress>) =>
      this.#progress.get(data.load)?.(data.fraction),
    );
    this.#links.add(link);
    return link;
  }

  close(link: Link, reason = new RigstageError('worker', 'Its work is done.')): void {
    this.#links.delete(link);
    link.end(reason);
  }

  /** Resolves as soon as the model can be drawn. */
  async load(source: ModelSource, options: LoadOptions): Promise<Model> {
    const { signal, poses, joints, onProgress } = options;
    const prepared = await this.#run(options, (loader, load) => loader.load(load, source, { poses, joints }));
    const model = await this.#add(prepared);
    if (signal?.aborted) {
      model.dispose();
      throw aborted(signal);
    }
    onProgress?.(1);
    return model;
  }

  async build(rig: Rig): Promise<Model> {
    return this.#add(await this.#run({}, (loader) => loader.build(rig)), rig);
  }

  readClips(source: ModelSource, onto: Rig, options: LoadOptions): ReturnType<LoaderCalls['readClips']> {
    const { poses, joints } = options;
    return this.#run(options, (loader, load) => loader.readClips(load, source, { onto, poses, joints }));
  }

  async #add({ value, transferables, rig, warnings }: PreparedModel, original?: Rig): Promise<Model> {
    const model = new Model(this.#connection, rig, { bounds: value.bounds, warnings });
    model.original = original && withOwnLists(original);
    await this.#connection.call((engine) => engine.addModel(model.id, transfer(value, transferables)));
    this.#connection.refiner.add(model);
    return model;
  }

  /** A job that can be cancelled has a worker to itself, since only ending that stops a long parse. */
  async #run<Result>(
    { signal, onProgress }: LoadOptions,
    job: (loader: Remote<LoaderCalls>, load: number) => Promise<Result>,
  ): Promise<Result> {
    this.#connection.check();
    if (signal?.aborted) throw aborted(signal);
    const usable =
      this.#shared && !this.#shared.ended && !(signal && this.#shared.isBusy) ? this.#shared : undefined;
    const link = usable ?? this.open();
    if (!signal) this.#shared = link;
    else if (usable) this.#shared = undefined;
    const abort = (): void => this.close(link, signal && aborted(signal));
    const load = this.#connection.newId();
    signal?.addEventListener('abort', abort);
    this.#progress.set(load, onProgress);
    try {
      return await link.call((loader) => job(loader, load));
    } finally {
      signal?.removeEventListener('abort', abort);
      this.#progress.delete(load);
      if (!link.ended) this.#shared ??= link;
      if (link !== this.#shared) this.close(link);
    }
  }

  end(reason: RigstageError): void {
    for (const link of this.#links) this.close(link, reason);
  }
}
