import { signal } from '@preact/signals';
import type { FrameProfile, Stats } from '../../index.ts';
import { pollStats } from '../poll-stats.ts';
import type { LiveResult } from './results.ts';
import type { TestStage } from './test-stage.ts';

/** Seconds that the chart shows. */
export const HISTORY = 30;
/** Timing the passes lets the GPU run dry, so only one reading in this many does it. */
const PROFILE_EVERY = 6;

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
    let framesAtStart: number | undefined;
    const hear = (stats: Stats): void => {
      framesAtStart ??= stats.frames;
      // Until a new frame has been drawn and followed by another, the figures are those of the last crowd.
      if (until.aborted || stats.frames < framesAtStart + 2) return;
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
      const at = performance.now() / 1000;
      const kept = this.history.value.filter((sample) => sample.at > at - HISTORY);
      this.history.value = [...kept, { at, frameTime, scriptTime }];
      onReading({ backend, size: subject.size, stats, passes });
    };
    stage.play();
    pollStats(stage, hear, until);
  }
}
