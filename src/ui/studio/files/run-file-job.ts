import { runInWorker } from '../run-in-worker.ts';
import type { FileJobs } from './file-worker.ts';

const start = (): Worker =>
  new Worker(new URL('./file-worker.ts', import.meta.url), { type: 'module', name: 'rigstage files' });

/** Runs a job of the file worker in a worker of its own, which ends with it. */
export function runFileJob<Job extends keyof FileJobs>(
  job: Job,
  input: Parameters<FileJobs[Job]>[0],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Awaited<ReturnType<FileJobs[Job]>>> {
  return runInWorker(
    start,
    signal,
    (worker) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => {
          if ('progress' in data) onProgress(data.progress);
          else if ('failure' in data) reject(new Error(data.failure));
          else resolve(data.result);
        };
        worker.postMessage({ job, input });
      }),
  );
}
