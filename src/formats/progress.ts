import { timeSlicer } from '../rig/threads/time-slice.ts';

/** A range of a reading's progress, in which fractions run from 0 to 1. Any report throws once it is aborted. */
export interface Progress {
  report(fraction: number): void;
  /** Reports, and lets other tasks, such as a frame or an abort, run if they have waited. */
  pause(fraction: number): Promise<void>;
  between(from: number, to: number): Progress;
}

export function createProgress(onProgress?: (fraction: number) => void, signal?: AbortSignal): Progress {
  let reported = -1;
  const letOthersRun = timeSlicer();

  const range = (start: number, length: number): Progress => {
    const report = (fraction: number): void => {
      signal?.throwIfAborted();
      const overall = start + length * Math.min(fraction, 1);
      if (!(overall > reported)) return;
      reported = overall;
      onProgress?.(overall);
    };
    const pause = async (fraction: number): Promise<void> => {
      await letOthersRun();
      report(fraction);
    };
    return { report, pause, between: (from, to) => range(start + length * from, length * (to - from)) };
  };
  return range(0, 1);
}
