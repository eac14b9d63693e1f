import type { Scene } from '../scene/scene.ts';
import type { EventName } from './mover.ts';

export interface CrowdEvent {
  readonly crowd: number;
  readonly name: EventName;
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
  #lastTime = -Infinity;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(scene: Scene, tell: (event: CrowdEvent) => void) {
    this.#scene = scene;
    this.#tell = tell;
  }

  /** Call after editing a crowd. */
  watch(id: number): void {
    const { due, movement } = this.#scene.crowds.get(id) ?? {};
    const next = due ? Math.min(due.arrive.next, due.end.next, movement?.nextDue ?? Infinity) : Infinity;
    if (next < Infinity) this.#watched.add(id);
    else this.#watched.delete(id);
    this.#next = Math.min(this.#next, next);
  }

  /** Tells what is due, and waits for the next. Call before and after changing crowds or the clock. */
  readonly catchUp = (): void => {
    const { clock, crowds } = this.#scene;
    const time = clock.read();
    // Markers come again when the clock goes back.
    if (this.#next <= time || time < this.#lastTime) {
      this.#next = Infinity;
      for (const crowd of this.#watched) {
        const state = crowds.get(crowd);
        const tell = (name: EventName, members?: Uint32Array): void => {
          if (members?.length) this.#tell({ crowd, name, members, batch: this.batch });
        };
        for (const name of ['arrive', 'end'] as const) tell(name, state?.due[name].take(time));
        if (state?.movement?.catchUp(time, tell)) this.#scene.edited();
        this.watch(crowd);
      }
    }
    this.#lastTime = time;
    clearTimeout(this.#timer);
    if (clock.playing && this.#next < Infinity)
      this.#timer = setTimeout(
        this.catchUp,
        Math.min(Math.max(1000 * (this.#next - time), LEAST_WAIT), MOST_WAIT),
      );
  };
}
