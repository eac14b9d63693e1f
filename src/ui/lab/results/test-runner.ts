import { signal } from '@preact/signals';
import type { Message } from '../../message.ts';
import { LiveMeter } from '../live-meter.ts';
import { growTowards, SLOWEST } from '../method/back-off.ts';
import { findMost } from '../method/find-most.ts';
import type { Job } from '../method/subject.ts';
import { type SweepRow, sweep, sweepCounts } from '../method/sweep.ts';
import { MOST_MEMBERS } from '../settings.ts';
import { type Pictures, takePictures } from '../stage/snapshots.ts';
import type { TestStage } from '../stage/test-stage.ts';
import type { MostResult, Results } from './results.ts';
import { backOffMessage } from './summaries.ts';

/** Runs the tests on the stages that it is given, and holds what they find. */
export class Findings {
  readonly results = signal<Results>({});
  /** Why fewer members show than were asked for. */
  readonly heldBack = signal<Message | undefined>(undefined);
  /** The result of the last search, until a setting changes. */
  readonly found = signal<MostResult | undefined>(undefined);
  readonly pictures = signal<Pictures | undefined>(undefined);
  readonly meter = new LiveMeter();

  record(results: Results): void {
    this.results.value = { ...this.results.value, ...results };
  }

  /** Plays until the job is aborted. Zooming, a larger window or a hot device can slow a count that was safe: `onSlow` hears of it. */
  async stress(
    subject: TestStage,
    goal: number,
    job: Job,
    onSlow: (frameTime: number) => void,
  ): Promise<void> {
    const reach = await growTowards(subject, goal, job);
    job.signal.throwIfAborted();
    this.heldBack.value = backOffMessage(reach, goal, subject.setup.cast);
    this.meter.watch(subject, job.signal, (live) => {
      this.record({ live });
      if (live.stats.frameTime > 3 * SLOWEST && reach.count > 1) onSlow(live.stats.frameTime);
    });
  }

  async search(subject: TestStage, fps: number, job: Job): Promise<MostResult> {
    const { backend, size } = subject;
    const found = { ...(await findMost(subject, fps, MOST_MEMBERS, job)), backend, size, fps };
    job.signal.throwIfAborted();
    const others = this.results.value.most?.filter((most) => most.backend !== backend || most.fps !== fps);
    this.record({ most: [...(others ?? []), found] });
    this.found.value = found;
    return found;
  }

  async compare(stages: readonly TestStage[], upTo: number, job: Job): Promise<void> {
    const counts = sweepCounts(upTo);
    const backends = stages.map(({ backend }) => backend);
    let rows: SweepRow[] = [];
    for await (const row of sweep(stages, counts, job)) {
      job.signal.throwIfAborted();
      rows = [...rows, row];
      this.record({
        compare: { backends, size: stages[0].size, rows, complete: rows.length === counts.length },
      });
    }
  }

  async split(stages: readonly TestStage[], goal: number, job: Job): Promise<void> {
    const pictures = await takePictures(stages, goal, job);
    job.signal.throwIfAborted();
    this.pictures.value = pictures;
    this.heldBack.value = backOffMessage(pictures.reach, goal, stages[0].setup.cast);
    this.record({ split: pictures.difference?.result });
  }
}
