import type { Allocator } from '../engine/models/model-store.ts';
import type { PackedModel } from '../engine/pack/packed-model.ts';
import type { CallQueue } from '../engine/scene/call-queue.ts';
import type { BackendName, BackendOptions, Canvas, StartBackend, Tuning } from '../render/backend.ts';
import type { RenderScene } from '../render/render-scene.ts';
import { Renderer } from '../render/renderer.ts';
import { start as startWebGpu } from '../render/webgpu/start.ts';
import { messageOf, RigstageError } from '../rig/error.ts';
import { once } from '../rig/memoize.ts';
import { LAST_FRAME_WAIT } from '../rig/threads/last-frame.ts';

export type BackendChoice = BackendName | 'auto';

export interface DeviceStatus {
  readonly backend: BackendName;
  readonly adapter: string;
  /** Why WebGL2 stands in for WebGPU, when it does. */
  readonly fallbackReason: string | undefined;
}

export interface DeviceOptions extends Pick<BackendOptions, 'antialias' | 'rasterizer'> {
  /** Gives a new canvas, which the page shows once a back end has started on it. */
  readonly newCanvas: () => Canvas | Promise<Canvas>;
}

interface DeviceEvents {
  readonly onStart: (status: DeviceStatus) => void;
  readonly onError: (error: unknown) => void;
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
  readonly canvas: Canvas;
  isLost: boolean;
}

/** The back end in use and its canvas: starts one, falls back to the other, and starts again after a loss. */
export class DeviceHost implements Allocator {
  /** Resolves when any recovery from a lost device is over. */
  recovered: Promise<void> = Promise.resolve();
  readonly #scene: RenderScene;
  readonly #queue: CallQueue;
  readonly #options: DeviceOptions;
  readonly #events: DeviceEvents;
  #running: Running | undefined;
  #choice: BackendChoice = 'auto';
  /** When recent losses happened. */
  #losses: number[] = [];
  /** Recovers from the last loss, unless that has begun. It waits in the queue, but a call ahead of it may run it. */
  #recover = async (): Promise<void> => {};
  #isDisposed = false;

  constructor(scene: RenderScene, queue: CallQueue, options: DeviceOptions, events: DeviceEvents) {
    this.#scene = scene;
    this.#queue = queue;
    this.#options = options;
    this.#events = events;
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

  get canvas(): Canvas {
    return this.#current.canvas;
  }

  /** If nothing starts, the back end in use stays. */
  async choose(choice: BackendChoice): Promise<void> {
    // Each change is handed out once, and a back end that then fails to start would take it away.
    this.#running?.renderer.prepare();
    await this.#startFirst(choice === 'auto' ? ['webgpu', 'webgl2'] : [choice], []);
    this.#choice = choice;
    this.#losses = [];
  }

  /** Many drivers answer a lack of memory by taking the device away, so a job that costs two devices is refused. */
  async allocate(what: string, job: (renderer: Renderer) => Promise<void>, isInQueue = true): Promise<void> {
    const refusal = (): RigstageError =>
      new RigstageError(
        'too-large',
        `The GPU has no room for ${what}. Dispose of other models, or ask for less.`,
      );
    const recover = (): Promise<void> => (isInQueue ? this.#recover() : this.recovered);
    for (let losses = 0; losses < 2; ) {
      await recover();
      const running = this.#running;
      // With no GPU the scene still changes, and the next back end to start takes it as it is.
      if (!running) return;
      try {
        await job(running.renderer);
      } catch (error) {
        // A back end that has gone meanwhile may fail as it likes.
        if (running === this.#running)
          throw (error as RigstageError).code === 'too-large' ? refusal() : error;
      }
      // One that is starting has not seen this job's work.
      if (!isInQueue) await this.#queue.run(() => {}, false);
      if (running === this.#running) return;
      if (running.isLost) losses++;
    }
    // Those losses were the job's fault, and say nothing of the back end.
    this.#losses.splice(-2);
    await recover();
    throw refusal();
  }

  free(model: PackedModel): void {
    this.#running?.renderer.backend.models.remove(model);
  }

  /** Draws no more, and frees the GPU soon. */
  dispose(): void {
    this.#isDisposed = true;
    this.#replace(undefined);
  }

  #replace(running: Running | undefined): void {
    const backend = this.#running?.renderer.backend;
    this.#running = running;
    setTimeout(() => backend?.dispose(), LAST_FRAME_WAIT);
  }

  async #startFirst(names: readonly BackendName[], reasons: string[]): Promise<void> {
    for (const name of names) {
      try {
        const running = await this.#start(name);
        this.#replace(running);
        if (this.#isDisposed) return this.dispose();
        const { adapter } = running.renderer.backend;
        return this.#events.onStart({ backend: name, adapter, fallbackReason: reasons[0] });
      } catch (error) {
        if (this.#isDisposed) return;
        reasons.push(`${TITLES[name]} could not start: ${messageOf(error).replace(/\.?\s*$/, '.')}`);
      }
    }
    const remedy = 'Use a current browser, with hardware acceleration turned on.';
    throw new RigstageError('no-backend', `${reasons.join(' ')} ${remedy}`);
  }

  async #start(name: BackendName): Promise<Running> {
    const { antialias, rasterizer, newCanvas } = this.#options;
    let canvas!: Canvas;
    let running: Running | undefined;
    let failure: string | undefined;
    const getCanvas = async (): Promise<Canvas> => {
      canvas = await newCanvas();
      return canvas;
    };
    const backend = await STARTS[name](getCanvas, {
      antialias,
      rasterizer,
      onError: (message) => {
        failure ??= message;
        if (running && running === this.#running)
          this.#events.onError(new RigstageError('gpu', `${TITLES[name]} refused a command: ${message}`));
      },
      onLost: (reason) => {
        failure ??= reason;
        if (running && running === this.#running) this.#onLost(running, reason);
      },
    });
    try {
      // Some systems give a device, then lose it on the first frame that they show.
      const renderer = new Renderer(backend, this.#scene);
      await Promise.all([...this.#scene.models.values()].map((model) => renderer.addModel(model)));
      await renderer.reserve();
      renderer.draw(this.#scene.clock.read());
      await backend.finished();
      backend.reportErrors();
      if (failure) throw new Error(failure);
      running = { name, renderer, canvas, isLost: false };
      return running;
    } catch (error) {
      backend.dispose();
      throw error;
    }
  }

  #onLost(running: Running, reason: string): void {
    // The next one may need its memory.
    running.renderer.backend.dispose();
    running.isLost = true;
    this.#running = undefined;
    const now = performance.now();
    this.#losses = [...this.#losses.filter((time) => time > now - LOSS_WINDOW), now];
    this.#recover = once(() => this.#restart(running.name, reason).catch(this.#events.onError));
    this.recovered = this.#queue.run(this.#recover);
  }

  async #restart(name: BackendName, reason: string): Promise<void> {
    if (this.#running) return;
    const times = this.#losses.length;
    const names: BackendName[] = name === 'webgpu' ? [name, 'webgl2'] : [name];
    const reasons: string[] = [];
    if (times > MOST_LOSSES) {
      names.shift();
      reasons.push(`${TITLES[name]} was lost ${times} times in a minute: ${reason}.`);
    }
    await this.#startFirst(names, reasons);
    // A program that asked for one back end may be measuring it.
    if (this.#choice === name && this.#current.name !== name)
      throw new RigstageError('gpu', `${reasons[0]} WebGL2 has taken over.`);
  }
}
