import type { Scene } from '../scene/scene.ts';
import type { CrowdState } from './crowd-state.ts';

export interface CrowdEvent {
  readonly crowd: number;
  readonly name: keyof CrowdState['due'];
  readonly members: Uint32Array;
  /** The last batch of the page's changes that had been applied. */
  readonly batch: number;
}

/** Milliseconds. What happens within about a frame is told together. */
const LEAST_WAIT = 12;
/** Milliseconds. A longer timer overflows. */
const MOST_WAIT = 2 ** 30;

/** Tells of arrivals and of clips' ends as the clock passes them. It runs on a timer, so it needs no frames. */
export class CrowdEvents {
  batch = 0;
  readonly #scene: Scene;
  readonly #tell: (event: CrowdEvent) => void;
  /** The crowds in which something may be due. */
  readonly #watched = new Set<number>();
  /** Nothing is due before this. */
  #next = Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(scene: Scene, tell: (event: CrowdEvent) => void) {
    this.#scene = scene;
    this.#tell = tell;
  }

  /** Call after editing a crowd. */
  watch(id: number): void {
    const due = this.#scene.crowds.get(id)?.due;
    const next = due ? Math.min(due.arrive.next, due.end.next) : Infinity;
    if (next < Infinity) this.#watched.add(id);
    else this.#watched.delete(id);
    this.#next = Math.min(this.#next, next);
  }

  /** Tells what is due, and waits for the next. Call before and after changing crowds or the clock. */
  readonly catchUp = (): void => {
    const { clock, crowds } = this.#scene;
    const time = clock.read();
    if (this.#next <= time) {
      this.#next = Infinity;
      for (const crowd of this.#watched) {
        for (const name of ['arrive', 'end'] as const) {
          const members = crowds.get(crowd)?.due[name].take(time);
          if (members?.length) this.#tell({ crowd, name, members, batch: this.batch });
        }
        this.watch(crowd);
      }
    }
    clearTimeout(this.#timer);
    if (clock.playing && this.#next < Infinity)
      this.#timer = setTimeout(
        this.catchUp,
        Math.min(Math.max(1000 * (this.#next - time), LEAST_WAIT), MOST_WAIT),
      );
  };
}
