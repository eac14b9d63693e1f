import type { RigstageError } from '../rig/error.ts';
import { createStage } from '../stage/create-stage.ts';
import type { Crowd } from '../stage/crowd/crowd.ts';
import type { Model } from '../stage/model/model.ts';
import type { Stage } from '../stage/stage.ts';
import type { RigStageAttributes } from './attributes.ts';

export interface SyncListeners {
  /** There is a stage, or it has a new canvas. */
  readonly onStart: () => void;
  readonly onProgress: (fraction: number | undefined) => void;
  readonly onLoad: () => void;
  /** The stage now agrees with the attributes. */
  readonly onSuccess: () => void;
  readonly onError: (error: RigstageError) => void;
}

/** A stage cannot change these, so a change starts a new one. */
const FIXED_AT_START = ['noControls', 'maxPixelRatio'] as const;

function clipOf(model: Model, clip: string): string | number | undefined {
  if (clip === '') return model.clips.length > 0 ? 0 : undefined;
  return /^\d+$/.test(clip) && !model.clips.some(({ name }) => name === clip) ? Number(clip) : clip;
}

/** A stage with one crowd, kept in step with an element's attributes. */
export class StageSync {
  stage: Stage | undefined;
  model: Model | undefined;
  crowd: Crowd | undefined;
  readonly #view: Element;
  readonly #listeners: SyncListeners;
  /** What the stage has been told. Whatever else a program has done to the stage is left alone. */
  #applied: Partial<RigStageAttributes> = {};
  #wanted: RigStageAttributes | undefined;
  #loading = new AbortController();
  #queue = Promise.resolve();

  constructor(view: Element, listeners: SyncListeners) {
    this.#view = view;
    this.#listeners = listeners;
  }

  /** Works toward `wanted`, unless a later call takes its place. With nothing wanted, frees everything. */
  update(wanted: RigStageAttributes | undefined): void {
    if (wanted?.src !== this.#wanted?.src) {
      this.#loading.abort();
      this.#loading = new AbortController();
    }
    this.#wanted = wanted;
    if (!wanted) this.#free();
    const { signal } = this.#loading;
    this.#queue = this.#queue.then(async () => {
      if (wanted !== this.#wanted) return;
      try {
        if (wanted) await this.#apply(wanted, signal);
        else this.#free();
        if (wanted === this.#wanted) this.#listeners.onSuccess();
      } catch (error) {
        if (wanted === this.#wanted) this.#listeners.onError(error as RigstageError);
      }
    });
  }

  #free(): void {
    this.stage?.dispose();
    this.stage = this.model = this.crowd = undefined;
    this.#applied = {};
  }

  async #apply(wanted: RigStageAttributes, signal: AbortSignal): Promise<void> {
    if (FIXED_AT_START.some((name) => wanted[name] !== this.#applied[name])) this.#free();
    const stage = this.stage ?? (await this.#start(wanted));
    const change = async (name: keyof RigStageAttributes, make: () => unknown): Promise<void> => {
      signal.throwIfAborted();
      if (wanted[name] === this.#applied[name]) return;
      this.#applied[name] = undefined;
      await make();
      signal.throwIfAborted();
      this.#applied = { ...this.#applied, [name]: wanted[name] };
    };
    await change('backend', () => stage.setBackend(wanted.backend));
    await change('background', () => stage.setBackground(wanted.background));
    await change('shadows', () => stage.setShadows(wanted.shadows));
    await change('shading', () => stage.setShading(wanted.shading));
    await change('exposure', () => stage.setExposure(wanted.exposure));
    const { environment, showEnvironment } = wanted;
    if (showEnvironment !== this.#applied.showEnvironment)
      this.#applied = { ...this.#applied, showEnvironment, environment: undefined };
    await change('environment', () =>
      stage.setEnvironment(environment || null, { background: showEnvironment }),
    );
    await change('src', () => this.#load(stage, wanted.src, signal));
    const { model, crowd } = this;
    if (!model) return;
    const [count, clip] = [wanted.count, clipOf(model, wanted.clip)];
    if (crowd) {
      await change('count', () => crowd.setCount(count));
      await change('clip', () => clip === undefined || crowd.play(clip, { fade: wanted.fade }));
      return;
    }
    this.crowd = await stage.addCrowd(model, { count, clip });
    this.#applied = { ...this.#applied, count, clip: wanted.clip };
    if (!signal.aborted) this.#listeners.onLoad();
  }

  async #start({
    backend,
    background,
    shadows,
    shading,
    exposure,
    maxPixelRatio,
    noControls,
  }: RigStageAttributes): Promise<Stage> {
    const options = { backend, background, shadows, shading, exposure, maxPixelRatio };
    const stage = await createStage(this.#view, { ...options, controls: !noControls });
    this.stage = stage;
    this.#applied = { ...options, noControls, environment: '', showEnvironment: false };
    stage.on('error', (error) => {
      // Without its worker a stage refuses every call, so the next change of attributes starts another.
      if (stage.hasEnded) this.#free();
      this.#listeners.onError(error);
    });
    stage.on('backend', this.#listeners.onStart);
    this.#listeners.onStart();
    return stage;
  }

  /** As in an `<img>`, the old model stays until the new one has come or failed. */
  async #load(stage: Stage, src: string, signal: AbortSignal): Promise<void> {
    const { onProgress } = this.#listeners;
    let model: Model | undefined;
    try {
      onProgress(src ? 0 : undefined);
      model = src ? await stage.load(src, { signal, onProgress }) : undefined;
    } finally {
      onProgress(undefined);
      if (signal.aborted) model?.dispose();
      else this.#replaceModel(stage, model);
    }
  }

  #replaceModel(stage: Stage, model: Model | undefined): void {
    if (this.model) stage.frame();
    this.model?.dispose();
    this.model = model;
    this.crowd = undefined;
  }
}
