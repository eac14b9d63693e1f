import type { Scene } from '../engine/scene/scene.ts';
import {
  type Backend,
  type BackendName,
  type BackendOptions,
  NO_MEMORY,
  type StartBackend,
  type Tuning,
} from '../render/backend.ts';
import { Renderer } from '../render/renderer.ts';
import { start as startWebGpu } from '../render/webgpu/start.ts';
import { messageOf, RigstageError } from '../rig/error.ts';
import { LAST_FRAME_WAIT } from '../rig/last-frame.ts';
import type { Load } from './scene/retreat.ts';

export type BackendChoice = BackendName | 'auto';

export interface DisplayStatus {
  readonly backend: BackendName;
  readonly adapter: string;
  /** Why WebGL2 stands in for WebGPU, when it does. */
  readonly fallbackReason: string | undefined;
}

export interface DisplayOptions extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  /** Gives a new canvas, which the page shows once a back end has started on it. */
  readonly newCanvas: () => Promise<OffscreenCanvas>;
  readonly onStart: (status: DisplayStatus) => void;
  readonly onError: (error: unknown) => void;
  /** Cuts the scene back to a load that the GPU has borne. Tells whether it had grown since. */
  readonly retreat: (borne: Load, cannotStart?: boolean) => Promise<boolean>;
  /** Runs a job when the calls before it are done, and holds back later ones. */
  readonly inTurn: (job: () => Promise<void>) => Promise<void>;
}

const TITLES = { webgpu: 'WebGPU', webgl2: 'WebGL2' } as const;
const STARTS: Record<BackendName, StartBackend> = {
  webgpu: startWebGpu,
  webgl2: async (getCanvas, options) => (await import('../render/webgl2/start.ts')).start(getCanvas, options),
};

/** Losses within this many milliseconds of each other show that a back end will not recover. */
const LOSS_WINDOW = 60_000;
const MOST_LOSSES = 2;

interface Running {
  readonly name: BackendName;
  readonly renderer: Renderer;
  readonly canvas: OffscreenCanvas;
  readonly replyDelay: number;
}

/** Milliseconds that an idle back end takes to say so: about 100 in Firefox's WebGPU, and next to none elsewhere. */
async function measureReplyDelay(backend: Backend, tries = 3): Promise<number> {
  const started = performance.now();
  await backend.finished();
  const delay = performance.now() - started;
  return delay < 8 || tries === 1 ? delay : Math.min(delay, await measureReplyDelay(backend, tries - 1));
}

/** The back end in use and its canvas: starts one, falls back to the other, and starts again after a loss. */
export class Display {
  /** Resolves when any recovery from a lost device is over. */
  recovered: Promise<void> = Promise.resolve();
  readonly #scene: Scene;
  readonly #options: DisplayOptions;
  #running: Running | undefined;
  #choice: BackendChoice = 'auto';
  #borne!: Load;
  #losses: number[] = [];

  constructor(scene: Scene, options: DisplayOptions) {
    this.#scene = scene;
    this.#options = options;
  }

  get isReady(): boolean {
    return this.#running !== undefined;
  }

  /** Of the back end in use, if there is one and it has a choice to make. */
  get tuning(): Tuning | undefined {
    return this.#running?.renderer.backend.tuning;
  }

  get #current(): Running {
    if (this.#running) return this.#running;
    throw new RigstageError('gpu', 'The GPU was lost. Try again, call setBackend, or reload the page.');
  }

  get renderer(): Renderer {
    return this.#current.renderer;
  }

  get canvas(): OffscreenCanvas {
    return this.#current.canvas;
  }

  get replyDelay(): number {
    return this.#current.replyDelay;
  }

  /** If nothing starts, the back end in use stays. */
  async choose(choice: BackendChoice): Promise<void> {
    // Each change is handed out once, and a back end that then fails to start would take it away.
    this.#running?.renderer.upload();
    await this.#startFirst(choice === 'auto' ? ['webgpu', 'webgl2'] : [choice], []);
    this.#choice = choice;
    this.#losses = [];
  }

  get #load(): Load {
    return { roster: this.#scene.refresh(), size: this.#scene.size };
  }

  /** Call after drawing. Resolves when the GPU has finished, and notes what it could bear. */
  async finished(): Promise<void> {
    const running = this.#current;
    const { backend } = running.renderer;
    const load = this.#load;
    await backend.finished();
    if (load.roster === this.#borne.roster && load.size === this.#borne.size) return;
    backend.reportErrors();
    if (running === this.#running) this.#bear(load);
  }

  #bear(load: Load): void {
    this.#borne = load;
    for (const { detail } of load.roster.entries) this.#scene.untriedLevels.delete(detail);
  }

  /** Draws no more with the back end in use, and frees it soon. */
  stop(): void {
    const backend = this.#running?.renderer.backend;
    this.#running = undefined;
    setTimeout(() => backend?.dispose(), LAST_FRAME_WAIT);
  }

  async #startFirst(names: readonly BackendName[], reasons: string[]): Promise<void> {
    for (const name of names) {
      try {
        const running = await this.#start(name);
        this.stop();
        this.#running = running;
        this.#bear(this.#load);
        this.#options.onStart({
          backend: name,
          adapter: running.renderer.backend.adapter,
          fallbackReason: reasons[0],
        });
        return;
      } catch (error) {
        reasons.push(`${TITLES[name]} could not start: ${messageOf(error).replace(/\.?\s*$/, '.')}`);
      }
    }
    const remedy = 'Use a current browser, with hardware acceleration turned on.';
    throw new RigstageError('no-backend', `${reasons.join(' ')} ${remedy}`);
  }

  async #start(name: BackendName): Promise<Running> {
    const { antialias, rasterizer, newCanvas, onError } = this.#options;
    let canvas!: OffscreenCanvas;
    let running: Running | undefined;
    let failure: string | undefined;
    const getCanvas = async (): Promise<OffscreenCanvas> => {
      canvas = await newCanvas();
      return canvas;
    };
    const backend = await STARTS[name](getCanvas, {
      antialias,
      rasterizer,
      onError: (message) => {
        failure ??= message;
        if (running && running === this.#running)
          onError(new RigstageError('gpu', `${TITLES[name]} refused a command: ${message}`));
      },
      onLost: (reason) => {
        failure ??= reason;
        if (running && running === this.#running) this.#recover(name, reason);
      },
    });
    try {
      // Some systems give a device, then lose it on the first frame that they show.
      const renderer = new Renderer(backend, this.#scene);
      await Promise.all([...this.#scene.models.values()].map((model) => renderer.addModel(model)));
      await renderer.prepareScenery(this.#scene.scenery);
      renderer.draw(this.#scene.clock.read());
      await backend.finished();
      const replyDelay = await measureReplyDelay(backend);
      backend.reportErrors();
      if (failure) throw new Error(failure);
      running = { name, renderer, canvas, replyDelay };
      return running;
    } catch (error) {
      backend.dispose();
      throw error;
    }
  }

  #recover(name: BackendName, reason: string): void {
    const { inTurn, retreat, onError } = this.#options;
    // The next one may need its memory.
    this.renderer.backend.dispose();
    this.#running = undefined;
    const restart = async (): Promise<void> => {
      if (this.#running) return;
      const now = performance.now();
      this.#losses = this.#losses.filter((time) => time > now - LOSS_WINDOW);
      if (!(reason === NO_MEMORY && (await retreat(this.#borne)))) this.#losses.push(now);
      const times = this.#losses.length;
      const names: BackendName[] = name === 'webgpu' ? [name, 'webgl2'] : [name];
      const reasons: string[] = [];
      if (times > MOST_LOSSES) {
        names.shift();
        reasons.push(`${TITLES[name]} was lost ${times} times in a minute: ${reason}.`);
      }
      await this.#startFirst(names, reasons).catch(async (error) => {
        // Many drivers answer a lack of memory by taking the device away.
        if (names.length === 0 || !(await retreat(this.#borne, true))) throw error;
        this.#losses.pop();
        await this.#startFirst(names, []);
      });
      // A program that asked for one back end may be measuring it.
      if (this.#choice === name && this.#current.name !== name)
        throw new RigstageError('gpu', `${reasons[0]} WebGL2 has taken over.`);
    };
    this.recovered = inTurn(restart).catch(onError);
  }
}
