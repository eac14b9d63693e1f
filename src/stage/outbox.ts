import { EDIT_HEADER, FIELD_NAMES, MEMBER_FIELDS, type MemberField } from '../rig/member-fields.ts';
import type { Change } from './protocol.ts';

type Floats = Float32Array<ArrayBuffer>;

/** A busy worker gives back several frames' arrays at once. */
const MOST_SPARES = 4;

/** The changes that have not been sent yet. Members' values lie in one array, which is transferred and comes back. */
export class Outbox {
  #changes: Change[] = [];
  #edits: Floats = new Float32Array();
  readonly #spares: WeakRef<Floats>[] = [];
  #used = 0;

  add(change: Change): void {
    this.#changes.push(change);
  }

  /** Adds what `write` reserves, unless it throws. */
  addEdits(write: () => void): void {
    const from = this.#used;
    try {
      write();
    } catch (error) {
      this.#used = from;
      throw error;
    }
    const last = this.#changes.at(-1);
    if (last?.[0] === 'editMembers') last[2] = this.#used;
    else this.add(['editMembers', from, this.#used]);
  }

  /** Gives the room for one edit's values, to be filled at once: one for each member, or one that they share. */
  reserve(crowd: number, field: MemberField, first: number, count: number, isShared: boolean): Floats {
    const size = MEMBER_FIELDS[field];
    const start = this.#used + EDIT_HEADER;
    const end = start + size * (isShared ? 1 : count);
    if (end > this.#edits.length) {
      const spare = this.#spares.pop()?.deref();
      const roomy = spare && spare.length >= end ? spare : new Float32Array(end + this.#used);
      roomy.set(this.#edits.subarray(0, this.#used));
      this.#edits = roomy;
    }
    this.#edits.set([crowd, FIELD_NAMES.indexOf(field), first, count, isShared ? 0 : size], this.#used);
    this.#used = end;
    return this.#edits.subarray(start, end);
  }

  /** Empties it. */
  take(): [changes: Change[], edits: Floats] {
    const taken: [Change[], Floats] = [this.#changes, this.#edits];
    [this.#changes, this.#edits, this.#used] = [[], new Float32Array(), 0];
    return taken;
  }

  /** Fresh memory costs more than the copy into it. A spare that lies unused goes with the next full collection. */
  recycle(edits: Floats): void {
    if (edits.length > 0 && this.#spares.push(new WeakRef(edits)) > MOST_SPARES) this.#spares.shift();
  }
}
