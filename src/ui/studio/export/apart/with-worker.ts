import { type Remote, wrap } from 'comlink';
import { RigstageError } from '../../../../rig/error.ts';
import type { ExportJobs } from './export-worker.ts';

/** Lends `work` a worker of its own, which ends with it, or as soon as `signal` aborts. */
export async function withWorker<Result>(
  signal: AbortSignal,
  work: (worker: Remote<ExportJobs>) => Promise<Result>,
): Promise<Result> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./export-worker.ts', import.meta.url), {
    type: 'module',
    name: 'rigstage export',
  });
  return new Promise<Result>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message || 'its script could not be loaded';
      reject(new RigstageError('worker', `The export's worker stopped: ${cause}. Try again.`));
    };
    work(wrap<ExportJobs>(worker)).then(resolve, reject);
  }).finally(() => worker.terminate());
}
