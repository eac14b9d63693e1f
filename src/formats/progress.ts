/** Milliseconds of work after which the thread is given back, so that timers and an abort are heard. */
const LONGEST_STRETCH = 40;

/** A stretch of a reading's progress, in which fractions run from 0 to 1. Any report throws once it is aborted. */
export interface Progress {
  report(fraction: number): void;
  /** Reports, and lets other tasks run if they have waited long. */
  pause(fraction: number): Promise<void>;
  between(from: number, to: number): Progress;
}

export function createProgress(onProgress?: (fraction: number) => void, signal?: AbortSignal): Progress {
  let reported = -1;
  let resumed = performance.now();

  const stretch = (start: number, length: number): Progress => {
    const report = (fraction: number): void => {
      signal?.throwIfAborted();
      const overall = start + length * Math.min(fraction, 1);
      if (!(overall > reported)) return;
      reported = overall;
      onProgress?.(overall);
    };
    const pause = async (fraction: number): Promise<void> => {
      if (performance.now() - resumed > LONGEST_STRETCH) {
        await new Promise((resolve) => setTimeout(resolve));
        resumed = performance.now();
      }
      report(fraction);
    };
    return { report, pause, between: (from, to) => stretch(start + length * from, length * (to - from)) };
  };
  return stretch(0, 1);
}
