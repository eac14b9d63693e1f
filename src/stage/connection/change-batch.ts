import {
  type ChosenMembers,
  EDIT_HEADER,
  FIELD_NAMES,
  MEMBER_FIELDS,
  type MemberField,
} from '../../rig/threads/member-fields.ts';
import type { Change } from '../protocol.ts';
import type { Replacement } from './stale-events.ts';

type Floats = Float32Array<ArrayBuffer>;

/** A busy host gives back several frames' arrays at once. */
const MOST_SPARES = 4;

/** The changes that have not been sent yet. Members' values lie in one array, which is transferred and comes back. */
export class ChangeBatch {
  #changes: Change[] = [];
  #edits: Floats = new Float32Array();
  readonly #spares: WeakRef<Floats>[] = [];
  #used = 0;
  #batches = 0;
  #replacements: Replacement[] = [];
  /** Those of the batches that have been taken, by their numbers, until the host answers. */
  readonly #unanswered = new Map<number, Replacement[]>();

  add(change: Change): void {
    this.#changes.push(change);
    if (change[0] === 'glide') this.#replacements.push([change[1], 'arrive', change[3]]);
    if (change[0] === 'playClip') this.#replacements.push([change[1], 'end', change[2]]);
  }

  /** Adds what `write` reserves, unless it throws. With a list of `members`, all of it is for those, and shared. */
  addEdits(write: () => void, members?: Uint32Array): void {
    const [from, replacements] = [this.#used, this.#replacements.length];
    try {
      write();
    } catch (error) {
      this.#used = from;
      this.#replacements.length = replacements;
      throw error;
    }
    const last = this.#changes.at(-1);
    if (last?.[0] === 'editMembers' && last[3] === members) last[2] = this.#used;
    else this.add(['editMembers', from, this.#used, members]);
  }

  /** Gives the room for one edit's values, to be filled at once: one for each member, or one that they share. A number is a column's. */
  reserve(crowd: number, field: MemberField | number, chosen: ChosenMembers, isShared: boolean): Floats {
    const { first, count } = chosen;
    const isColumn = typeof field === 'number';
    const size = isColumn ? 1 : MEMBER_FIELDS[field];
    const start = this.#used + EDIT_HEADER;
    const end = start + size * (isShared ? 1 : count);
    if (end > this.#edits.length) {
      const spare = this.#spares.pop()?.deref();
      const roomy = spare && spare.length >= end ? spare : new Float32Array(end + this.#used);
      roomy.set(this.#edits.subarray(0, this.#used));
      this.#edits = roomy;
    }
    this.#edits.set(
      [
        crowd,
        isColumn ? FIELD_NAMES.length + field : FIELD_NAMES.indexOf(field),
        first,
        count,
        isShared ? 0 : size,
      ],
      this.#used,
    );
    this.#used = end;
    if (field === 'positions') this.#replacements.push([crowd, 'arrive', chosen]);
    if (field === 'clips') this.#replacements.push([crowd, 'end', chosen]);
    return this.#edits.subarray(start, end);
  }

  /** Empties it. Batches are numbered from 1. */
  take(): [changes: Change[], edits: Floats, batch: number] {
    const taken: [Change[], Floats, number] = [this.#changes, this.#edits, ++this.#batches];
    this.#unanswered.set(this.#batches, this.#replacements);
    [this.#changes, this.#edits, this.#used, this.#replacements] = [[], new Float32Array(), 0, []];
    return taken;
  }

  /** Gives the next number to a call that travels by itself. Its answer goes to `recycle`, as a batch's does. */
  number(replacements: Replacement[]): number {
    this.#unanswered.set(++this.#batches, replacements);
    return this.#batches;
  }

  /** Fresh memory costs more than the copy into it. A spare that lies unused goes with the next full collection. */
  recycle(batch: number, edits?: Floats): void {
    this.#unanswered.delete(batch);
    if (edits?.length && this.#spares.push(new WeakRef(edits)) > MOST_SPARES) this.#spares.shift();
  }

  /** What has been replaced after a batch, sent or not. */
  *replacedAfter(batch: number): Iterable<Replacement> {
    for (const [later, replacements] of this.#unanswered) if (later > batch) yield* replacements;
    yield* this.#replacements;
  }
}
