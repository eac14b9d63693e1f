import { RigstageError } from '../../rig/error.ts';

/** Calls `work` with a new worker, which is terminated when `work` settles, or as soon as `signal` aborts. */
export async function runInWorker<Result>(
  start: () => Worker,
  signal: AbortSignal,
  work: (worker: Worker) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = start();
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message || 'its script could not be loaded';
      reject(
        new RigstageError('worker', `The worker stopped: ${cause}. Check the connection, and try again.`),
      );
    };
    work(worker).then(resolve, reject);
  }).finally(() => worker.terminate());
}
