import { runSteps } from '../../../rig/threads/time-slice.ts';

/**
 * The rest of a command that is too long for one task. Whatever reads or changes the project next calls `finish`
 * first, so that commands take effect in the order given, as if each took no time.
 */
export class DeferredWork {
  #steps: Iterator<unknown> | undefined;
  readonly #onFailure: (label: string, error: unknown) => void;
  #label = '';

  constructor(onFailure: (label: string, error: unknown) => void) {
    this.#onFailure = onFailure;
  }

  /** Lets other tasks run between the steps. `label` completes "Could not …". */
  async run(label: string, steps: Iterator<unknown>): Promise<void> {
    this.finish();
    this.#label = label;
    this.#steps = steps;
    await runSteps(this.#untilFinished(steps));
  }

  finish(): void {
    while (this.#steps) this.#step(this.#steps);
  }

  *#untilFinished(steps: Iterator<unknown>): Generator<void> {
    while (this.#steps === steps) yield this.#step(steps);
  }

  #step(steps: Iterator<unknown>): void {
    // A step that edits must not be asked to finish itself.
    this.#steps = undefined;
    try {
      if (!steps.next().done) this.#steps = steps;
    } catch (error) {
      this.#onFailure(this.#label, error);
    }
  }
}
