import { signal } from '@preact/signals';
import { failureMessage, type Message, nameOfFiles, warningsMessage } from '../message.ts';
import { backOffMessage, slowdownMessage } from './answers.ts';
import { CASTS, type Cast, castOf } from './cast.ts';
import type { Api, Device } from './device.ts';
import { Jobs } from './jobs.ts';
import { LiveMeter } from './live-meter.ts';
import { growTowards, SLOWEST } from './method/back-off.ts';
import { findMost } from './method/find-most.ts';
import type { Job } from './method/subject.ts';
import { type SweepRow, sweep, sweepCounts } from './method/sweep.ts';
import type { MostResult, Results } from './results.ts';
import { MOST_MEMBERS, type Settings, sceneOf, writeSettings } from './settings.ts';
import { StageSet } from './stage-set.ts';
import { type Pictures, takePictures } from './take-pictures.ts';
import type { TestStage } from './test-stage.ts';

/** Members that stand in the view until a comparison starts. */
const PREVIEW = 36;

type Work = (stages: readonly TestStage[], job: Job) => Promise<void>;

/** What the lab shows, and its commands. None of them rejects: a failure becomes the `message`. */
export class Lab {
  readonly device: Device;
  readonly settings;
  readonly results = signal<Results>({});
  readonly opened = signal<Cast | undefined>(undefined);
  readonly message = signal<Message | undefined>(undefined);
  /** Why fewer members show than were asked for. */
  readonly heldBack = signal<Message | undefined>(undefined);
  /** The result of the last search, until a setting changes. */
  readonly found = signal<MostResult | undefined>(undefined);
  readonly pictures = signal<Pictures | undefined>(undefined);
  /** Whether a search or a comparison runs, which `cancel` ends. */
  readonly measuring = signal(false);
  readonly meter = new LiveMeter();
  readonly jobs = new Jobs((error) => this.#giveUp(error));
  readonly #stages: StageSet;

  constructor(view: HTMLElement, device: Device, settings: Settings) {
    this.device = device;
    this.settings = signal(settings);
    this.#stages = new StageSet(view, (error) => {
      this.message.value = failureMessage('The stage has a problem', error);
    });
    this.#show();
  }

  get cast(): Cast {
    const { figure } = this.settings.value;
    return figure === 'file' ? (this.opened.value as Cast) : CASTS[figure];
  }

  /** The one to stress: as chosen, or else the one that works. */
  get api(): Api {
    const { apis } = this.device;
    return apis.find(({ backend }) => backend === this.settings.value.backend) ?? apis[0];
  }

  change(changes: Partial<Settings>): void {
    const before = sceneOf(this.settings.value);
    this.#store(changes);
    if (JSON.stringify(before) !== JSON.stringify(sceneOf(this.settings.value))) this.results.value = {};
    if (changes.count === undefined && changes.fps === undefined) {
      this.meter.history.value = [];
      this.pictures.value = undefined;
    }
    this.found.value = undefined;
    this.#show();
  }

  /** A file that fails leaves the scene as it was. */
  readonly open = (files: File[]): void => {
    const name = nameOfFiles(files);
    this.message.value = undefined;
    this.#start(`Loading ${name}…`, async ([{ stage }], { signal }) => {
      try {
        const model = await stage.load(files);
        model.dispose();
        if (signal.aborted) return;
        if (model.warnings.length > 0) this.message.value = warningsMessage(model);
        this.opened.value = castOf(model.toRig());
        this.results.value = {};
        this.change({ figure: 'file' });
      } catch (error) {
        this.message.value = failureMessage(`Could not open ${name}`, error);
        if (!signal.aborted) this.#show();
      }
    });
  };

  findMost(): void {
    const fps = Number(this.settings.value.fps);
    this.found.value = undefined;
    this.#measure(async ([subject], job) => {
      const { backend, size } = subject;
      const found = { ...(await findMost(subject, fps, MOST_MEMBERS, job)), backend, size, fps };
      job.signal.throwIfAborted();
      const others = this.results.value.most?.filter((most) => most.backend !== backend || most.fps !== fps);
      this.#record({ most: [...(others ?? []), found] });
      this.found.value = found;
      this.#store({ count: Math.max(found.count, 1) });
      this.#show();
    });
  }

  compare(): void {
    const counts = sweepCounts(this.settings.value.upto);
    this.#record({ compare: undefined });
    this.#measure(async (stages, job) => {
      const backends = stages.map(({ backend }) => backend);
      let rows: SweepRow[] = [];
      for await (const row of sweep(stages, counts, job)) {
        job.signal.throwIfAborted();
        rows = [...rows, row];
        this.#record({
          compare: { backends, size: stages[0].size, rows, complete: rows.length === counts.length },
        });
      }
      this.#show();
    });
  }

  cancel(): void {
    this.#show();
  }

  dismiss(): void {
    this.message.value = undefined;
  }

  #store(changes: Partial<Settings>): void {
    this.settings.value = { ...this.settings.value, ...changes };
  }

  #record(results: Results): void {
    this.results.value = { ...this.results.value, ...results };
  }

  /** The stages may be in any state after a failure, so the next job gets new ones. */
  #giveUp(error: unknown): void {
    this.#stages.close();
    this.measuring.value = false;
    this.message.value = failureMessage('The test could not go on', error);
  }

  #start(text: string, work: Work): void {
    const settings = this.settings.value;
    const controls = settings.test === 'stress';
    const apis = controls ? [this.api] : this.device.apis;
    const setups = apis.map((api) => ({ api, scene: sceneOf(settings), cast: this.cast, controls }));
    this.measuring.value = false;
    this.heldBack.value = undefined;
    this.jobs.start(text, async (job) => {
      // Here, and not at each change: browsers refuse as many calls as a dragged slider would make.
      history.replaceState(null, '', `?${writeSettings(settings)}`);
      await work(await this.#stages.provide(setups), job);
    });
  }

  #measure(work: Work): void {
    this.#start('Warming up…', (stages, job) => this.#stages.atOneSize(() => work(stages, job)));
    this.measuring.value = true;
  }

  /** Shows what the settings ask for. */
  #show(): void {
    const { test, count } = this.settings.value;
    if (test === 'stress') this.#record({ live: undefined });
    this.#start('Setting the stage…', async (stages, job) => {
      if (test === 'stress') await this.#stress(stages[0], count, job);
      else if (test === 'split') await this.#stages.atOneSize(() => this.#split(stages, count, job));
      else await growTowards(stages[0], PREVIEW, { ...job, report: () => {} });
    });
  }

  async #stress(subject: TestStage, goal: number, job: Job): Promise<void> {
    const reach = await growTowards(subject, goal, job);
    job.signal.throwIfAborted();
    this.heldBack.value = backOffMessage(reach, goal, this.cast);
    this.meter.watch(subject, job.signal, (live) => {
      this.#record({ live });
      // Zooming, a larger window or a hot device can slow a count that was safe.
      if (live.stats.frameTime > 3 * SLOWEST && reach.count > 1) {
        this.message.value = slowdownMessage(live.stats.frameTime);
        this.#show();
      }
    });
  }

  async #split(stages: readonly TestStage[], goal: number, job: Job): Promise<void> {
    const pictures = await takePictures(stages, goal, job);
    this.pictures.value = pictures;
    this.heldBack.value = backOffMessage(pictures.reach, goal, this.cast);
    this.#record({ split: pictures.difference?.result });
  }
}
