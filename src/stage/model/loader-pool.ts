import type { Remote } from 'comlink';
import type { ModelSource } from '../../formats/read-model.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Rig } from '../../rig/rig.ts';
import { WorkerLink } from '../connection/worker-link.ts';
import { createLoaderWorker } from '../connection/workers.ts';
import type { LoaderCalls, LoadProgress, PreparedModel } from '../protocol.ts';
import type { LoadOptions } from './model-source.ts';

type Link = WorkerLink<LoaderCalls>;

export function aborted(signal: AbortSignal): RigstageError {
  return new RigstageError('aborted', 'The load was cancelled by its signal.', { cause: signal.reason });
}

/** The workers that read and pack models. */
export class LoaderPool {
  readonly #links = new Set<Link>();
  readonly #progress = new Map<number, LoadOptions['onProgress']>();
  /** For the loads that cannot be cancelled. It starts with the stage, so that the first need not wait for it. */
  #shared: Link | undefined = this.open();
  #lastLoad = 0;
  #ended: RigstageError | undefined;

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

  load(source: ModelSource, options: LoadOptions): Promise<PreparedModel> {
    const { poses, joints } = options;
    return this.#run(options, (loader, load) => loader.load(load, source, { poses, joints }));
  }

  build(rig: Rig): Promise<PreparedModel> {
    return this.#run({}, (loader) => loader.build(rig));
  }

  readClips(source: ModelSource, onto: Rig, options: LoadOptions): ReturnType<LoaderCalls['readClips']> {
    const { poses, joints } = options;
    return this.#run(options, (loader, load) => loader.readClips(load, source, { onto, poses, joints }));
  }

  readEnvironment(
    ...args: Parameters<LoaderCalls['readEnvironment']>
  ): ReturnType<LoaderCalls['readEnvironment']> {
    return this.#run({}, (loader) => loader.readEnvironment(...args));
  }

  /** A job that can be cancelled has a worker to itself, since only ending that stops a long parse. */
  async #run<Result>(
    { signal, onProgress }: LoadOptions,
    job: (loader: Remote<LoaderCalls>, load: number) => Promise<Result>,
  ): Promise<Result> {
    if (this.#ended) throw this.#ended;
    if (signal?.aborted) throw aborted(signal);
    const usable =
      this.#shared && !this.#shared.ended && !(signal && this.#shared.isBusy) ? this.#shared : undefined;
    const link = usable ?? this.open();
    if (!signal) this.#shared = link;
    else if (usable) this.#shared = undefined;
    const abort = (): void => this.close(link, signal && aborted(signal));
    const load = ++this.#lastLoad;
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

  /** Ends the worker that waits for loads, unless it has one. The next load starts another. */
  rest(): void {
    if (this.#shared && !this.#shared.isBusy) this.close(this.#shared);
    if (this.#shared?.ended) this.#shared = undefined;
  }

  end(reason: RigstageError): void {
    this.#ended ??= reason;
    for (const link of this.#links) this.close(link, reason);
  }
}
