import { FrameData } from '../engine/frame-data.ts';
import type { Frame } from '../render/frame.ts';
import type { RenderScene } from '../render/render-scene.ts';
import { DEFAULT_CAMERA } from '../view/camera.ts';
import { fitClipping, frameBounds } from '../view/framing.ts';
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
    // What is counted next must be a real frame, not the last that was timed.
    if ((await this.#tune((frame) => frame)) && this.#device.isReady) void this.#loop.draw();
  }

  /** The same with the whole scene in view, wherever the camera is: it may turn to the crowds at any time. */
  async runOnOverview(): Promise<void> {
    await this.#tune((frame) => {
      const { bounds } = this.#scene;
      if (!bounds) return frame;
      const aspect = frame.size[0] / frame.size[1];
      const camera = fitClipping(frameBounds(DEFAULT_CAMERA, bounds.shown, aspect), bounds, {});
      const data = new FrameData();
      data.setView(camera, aspect, frame.size);
      return { ...frame, view: data };
    });
    this.#loop.invalidate();
  }

  /** Whether there was anything to time. */
  async #tune(aim: (frame: Frame) => Frame): Promise<boolean> {
    const { tuning } = this.#device;
    if (!tuning?.isDue(aim(this.#frame()))) return false;
    await this.#loop.hold(() => tuning.run(aim(this.#frame())));
    return true;
  }
}
