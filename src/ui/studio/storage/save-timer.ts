/** Milliseconds from one save to the next while edits keep coming, and for which a drag must stand still. */
const PAUSE = 400;

/** Decides when to save: at once after a pause, but seldom during a run of edits, and not in the middle of a drag. */
export class SaveTimer {
  readonly #save: () => void;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #isDue = false;
  #lastSave = 0;
  #lastDrag = 0;

  constructor(save: () => void) {
    this.#save = save;
    const watchDrag = ({ buttons }: PointerEvent): void => {
      this.#lastDrag = buttons ? performance.now() : 0;
      if (!buttons && this.#timer !== undefined) this.#wait();
    };
    for (const type of ['pointermove', 'pointerup'] as const)
      addEventListener(type, watchDrag, { capture: true });
  }

  /** Asks for a save, once the one under way is done. */
  schedule(underWay: Promise<void>): void {
    if (this.#isDue) return;
    this.#isDue = true;
    void underWay.then(() => this.#wait());
  }

  noteSave(): void {
    this.#lastSave = performance.now();
  }

  get #timeLeft(): number {
    return Math.max(this.#lastSave, this.#lastDrag) + PAUSE - performance.now();
  }

  #wait(): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      if (this.#timeLeft > 0) return this.#wait();
      [this.#isDue, this.#timer] = [false, undefined];
      this.#save();
    }, this.#timeLeft);
  }
}
