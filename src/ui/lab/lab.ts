import { type ReadonlySignal, signal } from '@preact/signals';
import { failureMessage, type Message, nameOfFiles, warningsMessage } from '../message.ts';
import type { Theme } from '../theme.ts';
import type { Api, Device } from './device.ts';
import { Jobs } from './jobs.ts';
import { growTowards } from './method/back-off.ts';
import type { Job } from './method/subject.ts';
import { slowdownMessage } from './results/summaries.ts';
import { TestRunner } from './results/test-runner.ts';
import { type Settings, sceneOf, writeSettings } from './settings.ts';
import { CROWD_MIXES, type CrowdMix, crowdMixOf } from './stage/crowd-mix.ts';
import { StageSet } from './stage/stage-set.ts';
import type { TestStage } from './stage/test-stage.ts';

/** The most members that stand in the view until a comparison starts. */
const PREVIEW = 36;

type Work = (stages: readonly TestStage[], job: Job) => Promise<void>;

/** The lab's state and commands. No command rejects: a failure becomes the `message`. */
export class Lab {
  readonly device: Device;
  readonly settings;
  readonly runner = new TestRunner();
  readonly theme: ReadonlySignal<Theme>;
  readonly opened = signal<CrowdMix | undefined>(undefined);
  /** A Radiance picture that lights PBR, and shows behind the crowd. */
  readonly environment = signal<File | undefined>(undefined);
  readonly message = signal<Message | undefined>(undefined);
  /** Whether a search or a comparison runs, which `cancel` ends. */
  readonly measuring = signal(false);

  readonly jobs = new Jobs((error) => this.#giveUp(error));
  readonly #stages: StageSet;

  constructor(view: HTMLElement, device: Device, settings: Settings, theme: ReadonlySignal<Theme>) {
    this.device = device;
    this.theme = theme;
    this.settings = signal(settings);
    this.#stages = new StageSet(view, (error) => {
      this.message.value = failureMessage('The stage has a problem', error);
    });
    this.#show();
  }

  get mix(): CrowdMix {
    const { figure } = this.settings.value;
    return figure === 'file' ? (this.opened.value as CrowdMix) : CROWD_MIXES[figure];
  }

  /** The back end for the stress test: the chosen one, or else the one that works. */
  get api(): Api {
    const { apis } = this.device;
    return apis.find(({ backend }) => backend === this.settings.value.backend) ?? apis[0];
  }

  change(changes: Partial<Settings>): void {
    const before = sceneOf(this.settings.value);
    this.#store(changes);
    if (JSON.stringify(before) !== JSON.stringify(sceneOf(this.settings.value)))
      this.runner.results.value = {};
    if (changes.count === undefined && changes.fps === undefined) {
      this.runner.meter.history.value = [];
      this.runner.pictures.value = undefined;
    }
    this.runner.found.value = undefined;
    this.#show();
  }

  /** A file that fails leaves the scene as it was. */
  readonly open = (files: File[]): void => {
    if (files.length === 1 && /\.hdr$/i.test(files[0].name)) {
      this.setEnvironment(files[0]);
      return;
    }
    const name = nameOfFiles(files);
    this.message.value = undefined;
    this.#start(`Loading ${name}…`, async ([{ stage }], { signal }) => {
      try {
        const model = await stage.load(files, { signal });
        model.dispose();
        if (signal.aborted) return;
        if (model.warnings.length > 0) this.message.value = warningsMessage(model);
        this.opened.value = crowdMixOf(model.toRig());
        this.runner.results.value = {};
        this.change({ figure: 'file' });
      } catch (error) {
        if (signal.aborted) return;
        this.message.value = failureMessage(`Could not open ${name}`, error);
        this.#show();
      }
    });
  };

  /** Without a file, it is the built-in one. A file that fails leaves the scene as it was. */
  setEnvironment(file: File | undefined): void {
    this.message.value = undefined;
    this.#start('Setting the environment…', async ([{ stage }], { signal }) => {
      try {
        await stage.setEnvironment(file ?? null);
        // The stage is no longer as its setup says.
        this.#stages.close();
        if (signal.aborted) return;
        this.environment.value = file;
        this.runner.results.value = {};
        this.change({ shading: 'pbr' });
      } catch (error) {
        if (signal.aborted) return;
        this.message.value = failureMessage(`Could not open ${file?.name}`, error);
        this.#show();
      }
    });
  }

  findCapacity(): void {
    const fps = Number(this.settings.value.fps);
    this.runner.found.value = undefined;
    this.#measure(async ([subject], job) => {
      const found = await this.runner.search(subject, fps, job);
      this.#store({ count: Math.max(found.count, 1) });
      this.#show();
    });
  }

  /** The last result stays until this one has its first row, so a start that is cancelled loses nothing. */
  compare(): void {
    const { upto } = this.settings.value;
    this.#measure(async (stages, job) => {
      await this.runner.compare(stages, upto, job);
      job.signal.throwIfAborted();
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
    const environment = settings.shading === 'pbr' ? this.environment.value : undefined;
    const setups = apis.map((api) => ({
      api,
      scene: sceneOf(settings),
      mix: this.mix,
      environment,
      controls,
    }));
    this.measuring.value = false;
    this.runner.heldBack.value = undefined;
    this.jobs.start(text, async (job) => {
      // The URL is written here, and not at each change: browsers refuse as many calls as a dragged slider would make.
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
    const { test, count, upto } = this.settings.value;
    if (test === 'stress') this.runner.record({ live: undefined });
    this.#start('Setting the stage…', async (stages, job) => {
      if (test === 'stress') await this.runner.stress(stages[0], count, job, (time) => this.#slowDown(time));
      else if (test === 'split') await this.#stages.atOneSize(() => this.runner.split(stages, count, job));
      else await growTowards(stages[0], Math.min(PREVIEW, upto), { ...job, report: () => {} });
    });
  }

  #slowDown(frameTime: number): void {
    this.message.value = slowdownMessage(frameTime);
    this.#show();
  }
}
