import { Listeners } from '../listeners.ts';

/** Each gives the members' numbers, in order. */
export interface CrowdEvents {
  /** They have reached the goals of their glides, or the ends of their paths. */
  arrive: Uint32Array;
  /** Their clips, which do not loop, have ended. */
  end: Uint32Array;
}

/** @internal Nothing is told of the members in `removed`. */
export class CrowdListeners extends Listeners<CrowdEvents> {
  readonly #removed: ReadonlySet<number>;

  constructor(removed: ReadonlySet<number>) {
    super('arrive', 'end');
    this.#removed = removed;
  }

  override emit(name: keyof CrowdEvents, members: Uint32Array): void {
    const present = members.filter((member) => !this.#removed.has(member));
    if (present.length > 0) super.emit(name, present);
  }
}
