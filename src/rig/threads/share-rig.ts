// Keeps a copy of a changing rig on another thread, sending each object in it only once.
import type { Rig } from '../rig.ts';

/** A rig in which a boxed number stands for each object that has been sent before. */
export interface SharedRig {
  readonly root: object;
  /** The objects in `root` that are new. They take the next numbers, in order. */
  readonly fresh: readonly object[];
  /** The numbers of objects that the sender no longer has. */
  readonly forgotten: readonly number[];
}

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** A copy that outlasts changes to the rig's three lists. */
export function withOwnLists({ name, joints, parts, clips, sources }: Rig): Rig {
  return { name, joints: [...joints], parts: [...parts], clips: [...clips], ...(sources && { sources }) };
}

export class RigSender {
  readonly #numbers = new WeakMap<object, number>();
  readonly #forgotten: number[] = [];
  readonly #registry = new FinalizationRegistry<number>((number) => this.#forgotten.push(number));
  #next = 0;

  /**
   * What it gives must all reach one `RigReceiver`, in order. The rig and its three lists are always read afresh.
   * If the rig is a copy of `original`, that one's objects count as sent too.
   */
  send(rig: Rig, original?: Rig): SharedRig {
    const fresh: object[] = [];
    const share = (value: unknown, twin: unknown): unknown => {
      if (typeof value === 'function' || typeof value === 'symbol') return undefined;
      if (!isObject(value)) return value;
      if (Array.isArray(value) && value.every((item) => typeof item === 'number')) return [...value];
      const known = this.#numbers.get(value);
      if (known !== undefined) return Object(known);
      this.#numbers.set(value, this.#next);
      // A number that two objects share is never forgotten, since either may outlive the other.
      if (isObject(twin)) this.#numbers.set(twin, this.#next++);
      else this.#registry.register(value, this.#next++);
      if (ArrayBuffer.isView(value)) {
        // A view would take its whole buffer with it.
        fresh.push(value.byteLength < value.buffer.byteLength ? (value as Uint8Array).slice() : value);
        return fresh.at(-1);
      }
      const copy = Array.isArray(value) ? [] : {};
      fresh.push(copy);
      for (const [key, item] of Object.entries(value))
        Reflect.set(copy, key, share(item, isObject(twin) && Reflect.get(twin, key)));
      return copy;
    };
    const root = share(withOwnLists(rig), original) as object;
    return { root, fresh, forgotten: this.#forgotten.splice(0) };
  }
}

export class RigReceiver {
  readonly #objects = new Map<number, object>();
  #next = 0;

  /** Objects that were the same for the sender are the same here. The rig is yet to be checked. */
  receive({ root, fresh, forgotten }: SharedRig): Rig {
    for (const number of forgotten) this.#objects.delete(number);
    for (const object of fresh) this.#objects.set(this.#next++, object);
    for (const object of fresh) {
      if (ArrayBuffer.isView(object)) continue;
      for (const [key, item] of Object.entries(object))
        if (item instanceof Number) Reflect.set(object, key, this.#objects.get(Number(item)));
    }
    return root as Rig;
  }
}
