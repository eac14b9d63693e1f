import { signal } from '@preact/signals';
import type { FrameProfile, Stats } from '../../index.ts';
import { pollStats } from '../poll-stats.ts';
import type { LiveResult } from './results/results.ts';
import type { TestStage } from './stage/test-stage.ts';

/** Seconds that the chart shows. */
export const HISTORY = 30;
/** Timing the passes leaves the GPU idle, so only one reading in this many does it. */
const PROFILE_EVERY = 6;

/** Seconds for which the stage's averages still include frames of the previous crowd. */
const SETTLING = 1;

export interface Sample {
  /** Seconds of `performance.now()`. */
  readonly at: number;
  readonly frameTime: number;
  readonly scriptTime: number;
}

/** Reads a playing stage about twice a second. */
export class LiveMeter {
  readonly history = signal<readonly Sample[]>([]);

  /** Plays the stage, and reports on it until the signal is aborted. */
  watch(subject: TestStage, until: AbortSignal, onReading: (reading: LiveResult) => void): void {
    const { stage, backend } = subject;
    let passes: FrameProfile['passes'];
    let readings = 0;
    const started = performance.now() / 1000;
    const hear = (stats: Stats): void => {
      const at = performance.now() / 1000;
      if (until.aborted || at < started + SETTLING) return;
      if (readings++ % PROFILE_EVERY === 0) {
        // It fails only while the GPU is lost, which the stage reports as an event.
        stage.profile().then(
          (profile) => {
            passes = profile.passes;
          },
          () => {},
        );
      }
      const { frameTime, scriptTime } = stats;
      const kept = this.history.value.filter((sample) => sample.at > at - HISTORY);
      this.history.value = [...kept, { at, frameTime, scriptTime }];
      onReading({ backend, size: subject.size, stats, passes });
    };
    stage.play();
    pollStats(stage, hear, until);
  }
}
