import { type Remote, releaseProxy, wrap } from 'comlink';
import { messageOf, RigstageError } from '../../rig/error.ts';
import type { Failure, LockNotice } from '../protocol.ts';

export function fromFailure({ code, message }: Failure): RigstageError {
  return new RigstageError(code, message);
}

/** A worker, or the port of a host that runs on the page's thread. */
export type Endpoint = Worker | MessagePort;

/** A worker and the calls to it. Unlike bare Comlink calls, these all settle, and reject with a `RigstageError`. */
export class WorkerLink<Calls> {
  /** Why the worker has ended, if it has. */
  ended: RigstageError | undefined;
  readonly #endpoint: Endpoint;
  readonly #remote: Remote<Calls>;
  readonly #pending = new Set<(error: RigstageError) => void>();

  constructor(endpoint: Endpoint, onCrash: (error: RigstageError) => void = () => {}) {
    this.#endpoint = endpoint;
    this.#remote = wrap<Calls>(endpoint);
    if (!(endpoint instanceof MessagePort)) this.#watch(endpoint, onCrash);
  }

  #watch(worker: Worker, onCrash: (error: RigstageError) => void): void {
    const crash = (cause: string): void => {
      if (this.ended) return;
      const error = new RigstageError('worker', `Rigstage's worker stopped: ${cause}, and try again.`);
      this.end(error);
      onCrash(error);
    };
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      crash(`${event.message || 'its script could not be loaded'}. Check that the page may load it`);
    });
    // A worker that is closed or killed fires no event, but its lock comes free.
    worker.addEventListener('message', ({ data: { lock } }: MessageEvent<Partial<LockNotice>>) => {
      if (lock) void navigator.locks.request(lock, () => crash('something ended it. Free some memory'));
    });
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  call<Result>(make: (remote: Remote<Calls>) => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.ended) throw this.ended;
      this.#pending.add(reject);
      // A real Error comes from this side: an argument that could not be cloned.
      const fail = (thrown: Error | Failure): void =>
        reject(
          thrown instanceof Error
            ? new RigstageError(
                'invalid-argument',
                `Only plain data can be sent to the worker: ${messageOf(thrown)}`,
              )
            : fromFailure(thrown),
        );
      make(this.#remote)
        .finally(() => this.#pending.delete(reject))
        .then(resolve, fail);
    });
  }

  /** Calls reject from now on. The worker itself is ended after `delay` milliseconds. */
  end(reason: RigstageError, delay = 0): void {
    if (this.ended) return;
    this.ended = reason;
    // Until then Comlink holds the worker, and through its listeners the whole stage.
    this.#remote[releaseProxy]();
    const endpoint = this.#endpoint;
    const close = (): void => (endpoint instanceof MessagePort ? endpoint.close() : endpoint.terminate());
    if (delay) setTimeout(close, delay);
    else close();
    for (const reject of this.#pending) reject(reason);
    this.#pending.clear();
  }
}
