import { RigstageError } from '../../rig/error.ts';
import type { Column } from '../../rig/threads/member-fields.ts';
import type { ChangeBatch } from '../connection/change-batch.ts';

/** The table in shaders/engine/appearance.wgsl has 11 bits for a column's word. */
const MOST_COLUMNS = 2000;

/** The ways in which a crowd's members have been made to differ from their model, in the order that the host has them. */
export class CrowdColumns {
  readonly #crowd: number;
  readonly #columns: Column[] = [];
  readonly #numbers = new Map<string, number>();

  constructor(crowd: number) {
    this.#crowd = crowd;
  }

  /** A new one is announced in `batch`, unless the host hears of it another way. */
  numberOf(column: Column, batch?: ChangeBatch): number {
    const key = column.kind + column.name;
    if (!this.#numbers.has(key)) {
      if (this.#columns.length === MOST_COLUMNS)
        throw new RigstageError('too-large', 'A crowd can vary 2,000 names at most. Use several crowds.');
      this.#numbers.set(key, this.#columns.push(column) - 1);
      batch?.add(['setColumns', this.#crowd, this.#columns]);
    }
    return this.#numbers.get(key) as number;
  }
}
