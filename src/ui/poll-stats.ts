import type { Stage, Stats } from '../index.ts';

const INTERVAL = 500;

/** Reports the stage's statistics about twice a second while the page shows, with one request pending at a time. */
export function pollStats(stage: Stage, onStats: (stats: Stats) => void, until?: AbortSignal): void {
  const poll = async (): Promise<void> => {
    if (until?.aborted) return;
    // It fails only while the GPU is lost, which the stage reports as an event.
    if (!document.hidden) await stage.stats().then(onStats, () => {});
    setTimeout(poll, INTERVAL);
  };
  void poll();
}
