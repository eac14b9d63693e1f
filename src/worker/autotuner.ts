import type { Frame } from '../render/frame.ts';
import type { RenderScene } from '../render/render-scene.ts';
import type { DeviceHost } from './device-host.ts';
import type { FrameLoop } from './frame-loop.ts';

/** Milliseconds. A frame that takes less is not worth a pause to make it faster. */
const SLOW_FRAME = 12;
/** Milliseconds between runs, doubled after each, so that a device that gains nothing is soon left alone. */
const FIRST_WAIT = 1000;

/** Decides when the back end may stop the picture for a moment, to time its raster paths. */
export class Autotuner {
  readonly #scene: RenderScene;
  readonly #device: DeviceHost;
  readonly #loop: FrameLoop;
  #wait = FIRST_WAIT;
  #notBefore = 0;
  #timedTriangles = 0;
  #isRunning = false;

  constructor(scene: RenderScene, device: DeviceHost, loop: FrameLoop) {
    this.#scene = scene;
    this.#device = device;
    this.#loop = loop;
  }

  /** Earlier timings say little now: the back end is new, or the scene twice as large. */
  reset(): void {
    this.#wait = FIRST_WAIT;
    this.#notBefore = 0;
  }

  /** Call after a frame. If frames are slow and a run is due, gets it ready and gives `run` to `enqueue`. */
  async consider(enqueue: (job: () => Promise<void>) => Promise<void>): Promise<void> {
    const device = this.#device;
    const { tuning } = device;
    if (!tuning || this.#isRunning) return;
    if (tuning.triangles >= 2 * this.#timedTriangles) this.reset();
    if (performance.now() < this.#notBefore) return;
    if (this.#loop.meter.lastFrameTime < SLOW_FRAME) return;
    if (!tuning.isDue(this.#frame())) return;
    this.#timedTriangles = tuning.triangles;
    this.#isRunning = true;
    try {
      await tuning.prepare();
      await enqueue(() => this.run());
    } finally {
      this.#isRunning = false;
    }
    this.#notBefore = performance.now() + this.#wait;
    this.#wait *= 2;
  }

  #frame(): Frame {
    return this.#device.renderer.prepare(this.#scene.clock.read());
  }

  /** Tunes now, if it is due. No other call may run meanwhile. */
  async run(): Promise<void> {
    const { tuning } = this.#device;
    if (!tuning?.isDue(this.#frame())) return;
    await this.#loop.hold(() => tuning.run(this.#frame()));
    // What is counted next must be a real frame, not the last that was timed.
    if (this.#device.isReady) void this.#loop.draw();
  }
}
