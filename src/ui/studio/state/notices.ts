import { effect, signal } from '@preact/signals';
import { failureMessage, type Message } from '../../message.ts';

export interface StudioNotice extends Message {
  readonly action?: { readonly name: string; readonly run: () => void };
}

/** Long work, shown with its progress until it ends. */
export interface Job {
  readonly title: string;
  /** From 0 to 1, once known. */
  readonly progress?: number;
  /** A line under the title, such as the time left. */
  readonly detail?: string;
  readonly cancel: () => void;
}

export const DRAG_INTERRUPTED = 'The project changed during the drag. Let go, and drag again.';

/** Milliseconds. */
const HINT_TIME = 4000;
const REPORT_TIME = 50;

/** What the studio has to tell the user. */
export class Notices {
  readonly list = signal<readonly StudioNotice[]>([]);
  readonly jobs = signal<readonly Job[]>([]);
  /** A short hint in the status bar, which disappears after a while. */
  readonly hint = signal('');
  #hintTimer: ReturnType<typeof setTimeout> | undefined;

  /** Stays until it is dismissed. It replaces one with the same title. */
  show(notice: StudioNotice): void {
    this.list.value = [...this.list.peek().filter(({ title }) => title !== notice.title), notice].slice(-3);
  }

  /** Dismisses the notice of that title as soon as `subject`, which reads signals, gives something else. */
  tieTo(title: string, subject: () => unknown): void {
    const first = subject();
    const stop = effect(() => {
      if (subject() === first) return;
      this.dismiss(title);
      stop();
    });
  }

  fail(title: string, error: unknown): void {
    this.show(failureMessage(title, error));
  }

  /** Shows nothing when there are no lines. */
  warn(title: string, lines: readonly string[]): void {
    if (lines.length > 0) this.show({ kind: 'warning', title, lines });
  }

  say(hint: string): void {
    this.hint.value = hint;
    clearTimeout(this.#hintTimer);
    this.#hintTimer = setTimeout(() => {
      this.hint.value = '';
    }, HINT_TIME);
  }

  dismiss(title: string): void {
    const others = this.list.peek().filter((notice) => notice.title !== title);
    if (others.length < this.list.peek().length) this.list.value = others;
  }

  /** Runs `work` with a progress bar and a way to cancel. A failure becomes a notice; then it gives undefined. */
  async run<Result>(
    titles: { readonly busy: string; readonly failed: string },
    work: (signal: AbortSignal, onProgress: (fraction: number, detail?: string) => void) => Promise<Result>,
  ): Promise<Result | undefined> {
    const aborter = new AbortController();
    const cancel = (): void => aborter.abort();
    this.jobs.value = [...this.jobs.peek(), { title: titles.busy, cancel }];
    let reported = -Infinity;
    try {
      return await work(aborter.signal, (progress, detail) => {
        // Each report draws the bar again.
        if (progress < 1 && performance.now() - reported < REPORT_TIME) return;
        reported = performance.now();
        this.jobs.value = this.jobs
          .peek()
          .map((job) => (job.cancel === cancel ? { ...job, progress, detail } : job));
      });
    } catch (error) {
      if (!aborter.signal.aborted) this.fail(titles.failed, error);
      return undefined;
    } finally {
      this.jobs.value = this.jobs.peek().filter((job) => job.cancel !== cancel);
    }
  }
}
