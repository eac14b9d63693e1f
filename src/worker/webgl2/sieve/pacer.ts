import { messageOf } from '../../../rig/error.ts';
import type { FrameSteps, LateWork, Traffic } from '../../backend.ts';
import { gpuFinished } from '../poll-while.ts';

/** Work that stops wherever it needs a result from the GPU. It is told whether the GPU has finished by then. */
export type Steps<Result = void> = Generator<void, Result, boolean>;

const NO_WORK = { script: 0, drawCalls: 0, uploadedBytes: 0 };

/** Takes a frame's steps as the GPU gets through them, so that the worker never stands and waits. */
export class Pacer implements FrameSteps {
  /** Resolves once the last frame's last step has been taken. */
  submitted: Promise<void> = Promise.resolve();
  readonly #gl: WebGL2RenderingContext;
  readonly #traffic: Traffic;
  readonly #onError: (message: string) => void;
  #steps: Steps | undefined;
  #work = { ...NO_WORK };

  constructor(gl: WebGL2RenderingContext, traffic: Traffic, onError: (message: string) => void) {
    this.#gl = gl;
    this.#traffic = traffic;
    this.#onError = onError;
  }

  /** Takes the first step at once, after what is left of the last frame. */
  start(steps: Steps): void {
    this.catchUp();
    if (steps.next().done) return;
    this.#steps = steps;
    this.submitted = this.#follow(steps).catch((error) => this.#onError(messageOf(error)));
  }

  async #follow(steps: Steps): Promise<void> {
    await gpuFinished(this.#gl);
    while (this.#steps === steps) {
      const started = performance.now();
      this.#step(true);
      const finished = this.#steps ? gpuFinished(this.#gl) : this.#gl.flush();
      this.#work.script += performance.now() - started;
      await finished;
    }
  }

  /** Its traffic is kept apart, since it may be taken in the middle of the next frame's count. */
  #step(hasFinished: boolean): void {
    const before = { ...this.#traffic };
    if (this.#steps?.next(hasFinished).done) this.#steps = undefined;
    this.#work.drawCalls += this.#traffic.drawCalls - before.drawCalls;
    this.#work.uploadedBytes += this.#traffic.uploadedBytes - before.uploadedBytes;
    Object.assign(this.#traffic, before);
  }

  catchUp(): void {
    while (this.#steps) this.#step(false);
  }

  takeLateWork(): LateWork {
    const work = this.#work;
    this.#work = { ...NO_WORK };
    return work;
  }
}
