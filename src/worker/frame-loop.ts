import type { RenderScene } from '../render/render-scene.ts';
import type { DeviceHost } from './device-host.ts';
import { FrameMeter } from './frame-meter.ts';

/** Milliseconds. */
const SLOW_FRAME = 30;

export interface LoopEvents {
  /** `time` is the stage's, in that frame. */
  readonly onDraw: (time: number) => void;
  /** The GPU has finished a frame. */
  readonly onFinish: () => void;
  readonly onError: (error: unknown) => void;
}

/** Decides when to draw: on each display frame while something moves, and otherwise only on demand. */
export class FrameLoop {
  readonly meter = new FrameMeter();
  /** While this is above 0, it draws nothing of its own. */
  #holds = 0;
  readonly #scene: RenderScene;
  readonly #device: DeviceHost;
  readonly #events: LoopEvents;
  #stale = false;
  #requested = false;
  #inFlight = 0;
  /** A new crowd table costs as much as all its crowds. While they keep coming, frames get half of the thread's time. */
  #noTableBefore = 0;
  #lastFrame: Promise<void> = Promise.resolve();
  readonly #onShown: (() => void)[] = [];
  #nextFrame: Promise<void> | undefined;

  constructor(scene: RenderScene, device: DeviceHost, events: LoopEvents) {
    this.#scene = scene;
    this.#device = device;
    this.#events = events;
  }

  get moving(): boolean {
    const { clock, crowds, viewpoint } = this.#scene;
    return (clock.playing && crowds.size > 0) || viewpoint.turning;
  }

  /** Draws on the next display frame. */
  invalidate(): void {
    this.#stale = true;
    this.#request();
  }

  /** Draws now, and resolves when the GPU has finished. */
  draw(now: number = performance.now()): Promise<void> {
    const started = performance.now();
    const { renderer } = this.#device;
    this.#stale = false;
    this.#scene.viewpoint.advance(now);
    const time = this.#scene.clock.read(now);
    const traffic = renderer.draw(time);
    const finished = renderer.backend.finished();
    this.#events.onDraw(time);
    const script = performance.now() - started;
    this.#noTableBefore = started + 2 * script;
    this.meter.submitted(script, traffic);
    this.#inFlight++;
    const onShown = this.#onShown.splice(0);
    this.#lastFrame = finished.then(() => {
      this.#inFlight--;
      this.meter.finished(started, script, performance.now());
      for (const resolve of onShown) resolve();
      this.#events.onFinish();
    });
    return this.#lastFrame;
  }

  /**
   * Draws as soon as the GPU is free, even in a hidden tab, and resolves when it has finished.
   * Calls made meanwhile share that frame, so scrubbing builds up no backlog.
   */
  drawWhenFree(): Promise<void> {
    this.#nextFrame ??= this.#lastFrame.then(async () => {
      await this.#device.recovered;
      this.#nextFrame = undefined;
      return this.draw();
    });
    return this.#nextFrame;
  }

  /** Draws nothing of its own from now until `job`, which starts on an idle GPU, is done. */
  async hold<Result>(job: () => Promise<Result>): Promise<Result> {
    this.#holds++;
    try {
      // A frame that is waiting for the last one starts within a task of its end.
      while (this.#inFlight > 0)
        await this.#lastFrame.then(() => new Promise((resolve) => setTimeout(resolve)));
      return await job();
    } finally {
      this.#holds--;
    }
  }

  /** Resolves when the picture shows every change made so far. */
  upToDate(): Promise<void> {
    return this.#stale || this.#nextFrame ? this.drawWhenFree() : this.#lastFrame;
  }

  /** The same, without asking for a frame. */
  shown(): Promise<void> {
    return this.#stale ? new Promise((resolve) => this.#onShown.push(resolve)) : this.#lastFrame;
  }

  #request(): void {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(this.#onDisplayFrame);
  }

  /** Queued frames keep a fast GPU busy, but make a slow one lag behind input. */
  get #mostInFlight(): number {
    return this.meter.lastFrameTime > SLOW_FRAME ? 1 : 2;
  }

  readonly #onDisplayFrame = (now: number): void => {
    this.#requested = false;
    if (!this.#device.isReady || !(this.#stale || this.moving)) return;
    try {
      const isFree = this.#inFlight < this.#mostInFlight && !this.#nextFrame && this.#holds === 0;
      if (isFree && !(this.#scene.needsTable && performance.now() < this.#noTableBefore)) void this.draw(now);
      this.#request();
    } catch (error) {
      // The loop stops until the next change, so that one fault is reported once.
      this.#events.onError(error);
    }
  };
}
