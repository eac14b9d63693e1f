import { signal } from '@preact/signals';
import type { BackendName, Crowd, Model, Stage, Stats } from '../../index.ts';
import { BACKEND_TITLES } from '../backend-titles.ts';
import { BUILT_IN, openingClip } from '../figures.ts';
import { latestOnly } from '../latest-only.ts';
import { failureMessage, type Message, nameOfFiles, warningsMessage } from '../message.ts';
import { pollStats } from '../poll-stats.ts';
import { showAll, showCloseUp } from '../shots.ts';
import { Playback } from './playback.ts';

export const MOST_MEMBERS = 100_000;

/** `'file'` is the model that was opened last. */
export type Figure = keyof typeof BUILT_IN | 'file';
type Device = Pick<Stage, 'backend' | 'adapter' | 'fallbackReason'>;

function deviceOf({ backend, adapter, fallbackReason }: Stage): Device {
  return { backend, adapter, fallbackReason };
}

/** What the first page shows, and its commands. None of them rejects: a failure becomes the `message`. */
export class Viewer {
  readonly playback: Playback;
  readonly device;
  readonly count;
  readonly shown = signal<{ readonly figure: Figure; readonly crowd: Crowd } | undefined>(undefined);
  readonly opened = signal<Model | undefined>(undefined);
  /** What is on its way, until it shows or fails. */
  readonly loading = signal<{ readonly figure: Figure; readonly name: string } | undefined>(undefined);
  readonly nextBackend = signal<BackendName | undefined>(undefined);
  readonly message = signal<Message | undefined>(undefined);
  readonly stats = signal<Stats | undefined>(undefined);
  readonly #stage: Stage;
  readonly #builtIn: Partial<Record<Figure, Model>> = {};

  constructor(stage: Stage, count: number) {
    this.#stage = stage;
    this.playback = new Playback(stage, (error) => this.#fail('Could not draw that moment', error));
    this.device = signal(deviceOf(stage));
    this.count = signal(count);
    stage.on('backend', () => {
      this.device.value = deviceOf(stage);
    });
    stage.on('error', (error) => this.#fail('The stage has a problem', error));
    pollStats(stage, (stats) => {
      this.playback.hear(stats);
      this.stats.value = stats;
    });
  }

  #fail(title: string, error: unknown): void {
    this.message.value = failureMessage(title, error);
  }

  choose(figure: Figure): Promise<void> {
    return this.#load(figure, figure === 'file' ? 'the model' : `the ${figure}`, async () => {
      if (figure === 'file') return this.opened.value as Model;
      this.#builtIn[figure] ??= await this.#stage.addModel(BUILT_IN[figure]());
      return this.#builtIn[figure];
    });
  }

  readonly open = (files: File[]): Promise<void> =>
    this.#load('file', nameOfFiles(files), () => this.#stage.load(files));

  async #load(figure: Figure, name: string, getModel: () => Promise<Model>): Promise<void> {
    const request = { figure, name };
    const isLatest = (): boolean => this.loading.value === request;
    this.loading.value = request;
    this.message.value = undefined;
    let model: Model | undefined;
    try {
      model = await getModel();
      if (isLatest()) await this.#show(figure, model);
    } catch (error) {
      if (isLatest()) this.#fail(`Could not open ${name}`, error);
    }
    if (figure === 'file' && model !== this.opened.value) model?.dispose();
    if (isLatest()) this.loading.value = undefined;
  }

  /** The old crowd goes only once the new one stands, so a failure leaves the scene as it was. */
  async #show(figure: Figure, model: Model): Promise<void> {
    const before = this.shown.value;
    const isSwap = before !== undefined && before.figure !== 'file' && figure !== 'file';
    const clip = isSwap ? this.playback.clip : openingClip(model);
    const options = { count: this.count.value, clip: model.clips.length > 0 ? clip : undefined };
    const crowd = await this.playback.follow(clip, () => this.#stage.addCrowd(model, options));
    this.shown.value?.crowd.remove();
    this.shown.value = { figure, crowd };
    if (figure === 'file' && model !== this.opened.value) {
      this.opened.value?.dispose();
      this.opened.value = model;
    }
    if (model.warnings.length > 0) this.message.value = warningsMessage(model);
    // The built-in figures are of one size, so the camera that suits one suits the other.
    if (!isSwap) this.closeUp();
    void this.#applyCount(this.count.value);
  }

  setCount(count: number): void {
    this.count.value = count;
    void this.#applyCount(count);
  }

  /** Each count waits until the one before is drawn, so a drag builds up no backlog. */
  readonly #applyCount = latestOnly(async (count: number) => {
    const crowd = this.shown.value?.crowd;
    if (!crowd || crowd.count === count) return;
    try {
      const resized = crowd.setCount(count);
      this.resetView();
      await Promise.all([resized, this.#stage.settled()]);
    } catch (error) {
      this.#fail('Could not change the count', error);
    }
  });

  async setBackend(name: BackendName): Promise<void> {
    this.nextBackend.value = name;
    await this.#stage
      .setBackend(name)
      .catch((error) => this.#fail(`Could not change to ${BACKEND_TITLES[name]}`, error));
    if (this.nextBackend.value === name) this.nextBackend.value = undefined;
  }

  resetView(): void {
    if (this.shown.value) showAll(this.#stage, this.shown.value.crowd);
  }

  closeUp(): void {
    if (this.shown.value) showCloseUp(this.#stage, this.shown.value.crowd);
  }

  dismiss(): void {
    this.message.value = undefined;
  }
}
