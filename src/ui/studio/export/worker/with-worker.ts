import { type Remote, wrap } from 'comlink';
import { runInWorker } from '../../run-in-worker.ts';
import type { ExportJobs } from './export-worker.ts';

const start = (): Worker =>
  new Worker(new URL('./export-worker.ts', import.meta.url), { type: 'module', name: 'rigstage export' });

export function withWorker<Result>(
  signal: AbortSignal,
  work: (worker: Remote<ExportJobs>) => Promise<Result>,
): Promise<Result> {
  return runInWorker(start, signal, (worker) => work(wrap<ExportJobs>(worker)));
}
