import type { FileJobs } from './file-worker.ts';

/** Runs a job of the file worker in a worker of its own, which ends with it. */
export function readApart<Job extends keyof FileJobs>(
  job: Job,
  input: Parameters<FileJobs[Job]>[0],
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Awaited<ReturnType<FileJobs[Job]>>> {
  signal.throwIfAborted();
  const worker = new Worker(new URL('./file-worker.ts', import.meta.url), {
    type: 'module',
    name: 'rigstage files',
  });
  return new Promise<Awaited<ReturnType<FileJobs[Job]>>>((resolve, reject) => {
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message || 'its script could not be loaded';
      reject(
        new Error(`The worker that reads files stopped: ${cause}. Check the connection, and try again.`),
      );
    };
    worker.onmessage = ({ data }) => {
      if ('progress' in data) onProgress(data.progress);
      else if ('failure' in data) reject(new Error(data.failure));
      else resolve(data.result);
    };
    worker.postMessage({ job, input });
  }).finally(() => worker.terminate());
}
