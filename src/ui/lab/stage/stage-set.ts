import type { RigstageError } from '../../../index.ts';
import { type StageSetup, TestStage } from './test-stage.ts';

function isSame(a: StageSetup, b: StageSetup | undefined): boolean {
  return (
    a.mix === b?.mix &&
    a.environment === b.environment &&
    JSON.stringify([a.api, a.scene, a.controls]) === JSON.stringify([b.api, b.scene, b.controls])
  );
}

/** The stages in the lab's view, one over the other. A stage's options are fixed, so a change makes new ones. */
export class StageSet {
  readonly #view: HTMLElement;
  readonly #onError: (error: RigstageError) => void;
  #stages: TestStage[] = [];

  constructor(view: HTMLElement, onError: (error: RigstageError) => void) {
    this.#view = view;
    this.#onError = onError;
  }

  /** Returns a paused stage for each setup. One call at a time. */
  async provide(setups: readonly StageSetup[]): Promise<readonly TestStage[]> {
    if (!this.#stages.every(({ setup }, index) => isSame(setup, setups[index]))) this.close();
    for (const setup of setups.slice(this.#stages.length)) {
      const opened = await TestStage.open(this.#view, setup);
      opened.stage.on('error', this.#onError);
      this.#stages.push(opened);
    }
    for (const { stage } of this.#stages) stage.pause();
    return this.#stages;
  }

  /** Keeps the picture's size until `measure` is done, whatever happens to the window. */
  async atOneSize(measure: () => Promise<void>): Promise<void> {
    const { clientWidth, clientHeight, style } = this.#view;
    Object.assign(style, { width: `${clientWidth}px`, height: `${clientHeight}px` });
    try {
      await measure();
    } finally {
      Object.assign(style, { width: '', height: '' });
    }
  }

  close(): void {
    for (const stage of this.#stages) stage.close();
    this.#stages = [];
  }
}
