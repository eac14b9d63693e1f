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
  /** By the markers' numbers. */
  readonly markers = new Map<number, Listeners<{ pass: Uint32Array }>>();
  readonly #removed: ReadonlySet<number>;

  constructor(removed: ReadonlySet<number>) {
    super('arrive', 'end');
    this.#removed = removed;
  }

  addMarker(id: number, listener: (members: Uint32Array) => void): void {
    const listeners = new Listeners<{ pass: Uint32Array }>('pass');
    listeners.add('pass', listener);
    this.markers.set(id, listeners);
  }

  override emit(name: keyof CrowdEvents | number, members: Uint32Array): void {
    const present = members.filter((member) => !this.#removed.has(member));
    if (present.length === 0) return;
    if (typeof name === 'number') this.markers.get(name)?.emit('pass', present);
    else super.emit(name, present);
  }
}
