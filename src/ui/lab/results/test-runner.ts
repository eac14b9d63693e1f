import { signal } from '@preact/signals';
import type { Message } from '../../message.ts';
import { LiveMeter } from '../live-meter.ts';
import { growTowards, SLOWEST } from '../method/back-off.ts';
import { findCapacity } from '../method/find-capacity.ts';
import type { Job } from '../method/subject.ts';
import { type SweepRow, sweep, sweepCounts } from '../method/sweep.ts';
import { MAX_MEMBERS } from '../settings.ts';
import { type Pictures, takeSnapshots } from '../stage/snapshots.ts';
import type { TestStage } from '../stage/test-stage.ts';
import type { CapacityResult, Results } from './results.ts';
import { backOffMessage } from './summaries.ts';

/** Runs the tests on the stages that it is given, and holds their results. */
export class TestRunner {
  readonly results = signal<Results>({});
  /** Why fewer members show than were asked for. */
  readonly heldBack = signal<Message | undefined>(undefined);
  /** The result of the last search, until a setting changes. */
  readonly found = signal<CapacityResult | undefined>(undefined);
  readonly pictures = signal<Pictures | undefined>(undefined);
  readonly meter = new LiveMeter();

  record(results: Results): void {
    this.results.value = { ...this.results.value, ...results };
  }

  /**
   * Plays until the job is aborted. Zooming, a larger window or a hot device can slow a count that was safe: `onSlow`
   * is then called.
   */
  async stress(
    subject: TestStage,
    goal: number,
    job: Job,
    onSlow: (frameTime: number) => void,
  ): Promise<void> {
    const safe = await growTowards(subject, goal, job);
    job.signal.throwIfAborted();
    this.heldBack.value = backOffMessage(safe, goal, subject.setup.mix);
    this.meter.watch(subject, job.signal, (live) => {
      this.record({ live });
      if (live.stats.frameTime > 3 * SLOWEST && safe.count > 1) onSlow(live.stats.frameTime);
    });
  }

  async search(subject: TestStage, fps: number, job: Job): Promise<CapacityResult> {
    const { backend, size } = subject;
    const found = { ...(await findCapacity(subject, fps, MAX_MEMBERS, job)), backend, size, fps };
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
    const pictures = await takeSnapshots(stages, goal, job);
    job.signal.throwIfAborted();
    this.pictures.value = pictures;
    this.heldBack.value = backOffMessage(pictures.safe, goal, stages[0].setup.mix);
    this.record({ split: pictures.difference?.result });
  }
}
