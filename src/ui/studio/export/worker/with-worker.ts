import { type Remote, wrap } from 'comlink';
import { runInWorker } from '../../run-in-worker.ts';
import type { ExportJobs } from './export-worker.ts';

const start = (): Worker =>
  new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module', name: 'rigstage export' });

export function withWorker<Result>(
  signal: AbortSignal,
  work: (worker: Remote<ExportJobs>) => Promise<Result>,
): Promise<Result> {
  // WebKitGTK crashes if WebCodecs is the first to use its media library. This call starts the library.
  document.createElement('video').canPlayType('video/webm');
  return runInWorker(start, signal, (worker) => work(wrap<ExportJobs>(worker)));
}
