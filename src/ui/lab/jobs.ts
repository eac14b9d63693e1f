import { signal } from '@preact/signals';
import { latestOnly } from '../latest-only.ts';
import type { Job, Progress } from './method/subject.ts';

/** Runs one job at a time, because two would spoil each other's timings. A new job cancels the one before. */
export class Jobs {
  readonly progress = signal<Progress | undefined>(undefined);
  readonly #onError: (error: unknown) => void;
  readonly #runInTurn = latestOnly((run: () => Promise<void>) => run());
  #latest = new AbortController();

  constructor(onError: (error: unknown) => void) {
    this.#onError = onError;
  }

  /** The job's signal is aborted by the next job, even if this one is over by then. */
  start(text: string, work: (job: Job) => Promise<void>): void {
    this.#latest.abort();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    const report = (progress: Progress | undefined): void => {
      if (!signal.aborted) this.progress.value = progress;
    };
    report({ text });
    void this.#runInTurn(async () => {
      await work({ signal, report }).catch((error) => signal.aborted || this.#onError(error));
      report(undefined);
    });
  }
}
