import type { Display } from './display.ts';
import type { FrameLoop } from './frame-loop.ts';
import type { Clock } from './scene/clock.ts';

/** Milliseconds. A frame that takes less is not worth a pause to make it faster. */
const SLOW_FRAME = 12;
/** Milliseconds between tries, doubled after each, so that a device that gains nothing is soon left alone. */
const FIRST_WAIT = 1000;

/** Decides when the back end may stop the picture for a moment, to time its ways of drawing. */
export class Tuner {
  readonly #clock: Clock;
  readonly #display: Display;
  readonly #loop: FrameLoop;
  #wait = FIRST_WAIT;
  #notBefore = 0;

  constructor(clock: Clock, display: Display, loop: FrameLoop) {
    this.#clock = clock;
    this.#display = display;
    this.#loop = loop;
  }

  /** The scene has changed so much that earlier tries say little. */
  reset(): void {
    this.#wait = FIRST_WAIT;
    this.#notBefore = 0;
  }

  /** Call after a frame. If frames are slow and a try is due, gets it ready and gives `run` to `inTurn`. */
  async consider(inTurn: (job: () => Promise<void>) => Promise<void>): Promise<void> {
    const display = this.#display;
    if (!display.isReady || performance.now() < this.#notBefore) return;
    if (this.#loop.meter.lastFrameTime < SLOW_FRAME + display.replyDelay) return;
    const tuning = display.renderer.dueTuning(this.#clock.read());
    if (!tuning) return;
    this.#notBefore = Infinity;
    await tuning.prepare();
    await inTurn(() => this.run());
    this.#notBefore = performance.now() + this.#wait;
    this.#wait *= 2;
  }

  /** Tunes now, if it is due. No other call may run meanwhile. */
  async run(): Promise<void> {
    const time = this.#clock.read();
    if (!this.#display.isReady || !this.#display.renderer.dueTuning(time)) return;
    const { renderer } = this.#display;
    await this.#loop.hold(() => renderer.tune(time));
    // What is counted next must be a real frame, not the last of the trial's.
    if (this.#display.isReady) void this.#loop.draw();
  }
}
