import {
  type BackendName,
  type Camera,
  type Crowd,
  createStage,
  type FrameProfile,
  type Stage,
} from '../../../index.ts';
import { openingClip } from '../../../project/scenes.ts';
import type { Api } from '../device.ts';
import { momentAt } from '../method/camera-path.ts';
import type { SweepSubject } from '../method/sweep.ts';
import { withoutWait } from '../method/timing.ts';
import type { Size } from '../results/results.ts';
import type { Scene } from '../settings.ts';
import { showAll, showCloseUp } from './camera-presets.ts';
import { type CrowdMix, placesOf, shareOf } from './crowd-mix.ts';

/** Opaque, because two faint pixels can differ greatly in colour and look the same. */
const BACKGROUND = '#1d2436';
/** Rigs sent to the loader at once. */
const BATCH = 16;
const EXPOSURES = { dark: 0.5, normal: 1, bright: 2 };

export interface StageSetup {
  readonly api: Api;
  readonly scene: Scene;
  readonly mix: CrowdMix;
  readonly environment?: File;
  readonly controls: boolean;
}

/** A stage on one back end, with a crowd that starts empty and paused. */
export class TestStage implements SweepSubject {
  readonly stage: Stage;
  readonly setup: StageSetup;
  readonly #host: HTMLElement;
  readonly #crowds: Crowd[] = [];
  #shot: Camera;
  #count = 0;

  private constructor(host: HTMLElement, stage: Stage, setup: StageSetup) {
    this.#host = host;
    this.stage = stage;
    this.setup = setup;
    this.#shot = stage.camera;
    stage.pause();
  }

  static async open(view: Element, setup: StageSetup): Promise<TestStage> {
    const { api, scene, environment, controls } = setup;
    const host = view.appendChild(document.createElement('div'));
    host.dataset.backend = api.backend;
    let stage: Stage | undefined;
    try {
      stage = await createStage(host, {
        maxPixelRatio: Infinity,
        backend: api.backend,
        detail: scene.detail,
        antialias: scene.antialias === 'on',
        rasterizer: scene.rasterizer,
        shading: scene.shading,
        exposure: EXPOSURES[scene.exposure],
        background: BACKGROUND,
        controls,
      });
      if (environment) await stage.setEnvironment(environment, { background: true });
      const canvas = host.querySelector('canvas');
      canvas?.setAttribute('role', controls ? 'application' : 'img');
      canvas?.setAttribute('aria-label', `The crowd.${controls ? ' Arrow keys orbit the camera.' : ''}`);
      return new TestStage(host, stage, setup);
    } catch (error) {
      stage?.dispose();
      host.remove();
      throw error;
    }
  }

  get backend(): BackendName {
    return this.setup.api.backend;
  }

  get count(): number {
    return this.#count;
  }

  /** In device pixels. */
  get size(): Size {
    const { width, height } = this.#host.getBoundingClientRect();
    return [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  }

  async #addRigs(wanted: number, signal: AbortSignal): Promise<void> {
    const addRig = async (index: number): Promise<Crowd> => {
      // A task for each rig keeps the page responsive while hundreds are made.
      await new Promise((resolve) => setTimeout(resolve));
      const model = await this.stage.addModel(this.setup.mix.rigAt(index));
      return this.stage.addCrowd(model, {
        count: 0,
        clip: model.clips.length > 0 ? openingClip(model.clips) : undefined,
      });
    };
    // A crowd starts its clip when it is added, and that must be the same moment on every stage.
    await this.stage.seek(0);
    while (this.#crowds.length < wanted) {
      signal.throwIfAborted();
      const first = this.#crowds.length;
      const batch = Array.from({ length: Math.min(BATCH, wanted - first) }, (_, index) =>
        addRig(first + index),
      );
      this.#crowds.push(...(await Promise.all(batch)));
    }
    // A new rig is drawn at full detail until its levels arrive.
    await this.stage.settled();
  }

  async setCount(count: number, signal: AbortSignal): Promise<void> {
    const { mix, scene } = this.setup;
    const rigs = Math.min(count, mix.size);
    if (this.#crowds.length < rigs) await this.#addRigs(rigs, signal);
    const resized = this.#crowds.map(async (crowd, index) => {
      const [before, share] = [crowd.count, shareOf(mix, index, count)];
      if (share === before) return;
      const done = crowd.setCount(share);
      if (mix.size > 1 && share > before)
        crowd.set({ positions: placesOf(mix, index, before, share) }, before);
      await done;
    });
    this.#count = count;
    (scene.camera === 'whole' ? showAll : showCloseUp)(this.stage, { count, model: this.#crowds[0].model });
    await Promise.all([...resized, this.stage.settled()]);
    this.#shot = this.stage.camera;
  }

  async timeFrame(place?: number): Promise<FrameProfile> {
    this.#host.parentElement?.setAttribute('data-drawing', this.backend);
    const moment = place === undefined ? undefined : momentAt(this.#shot, place);
    if (moment) this.stage.setCamera({ eye: moment.eye, target: moment.target });
    return withoutWait(await this.stage.profile(moment?.seconds), this.setup.api.wait);
  }

  rest(): Promise<void> {
    return this.stage.settled();
  }

  close(): void {
    this.stage.dispose();
    this.#host.remove();
  }
}
