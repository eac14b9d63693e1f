import structs from '../../../shaders/engine/movement/block.wgsl?layout';
import { FrameData } from '../frame-data.ts';
import type { Demand, MovementPass } from '../gpu-engine.ts';
import { firstRow, memberRows, rowsOf, streamHeader } from '../members/member-array.ts';
import type { Records } from '../members/records.ts';
import type { Destroyable, Resizable } from '../resizable.ts';
import type { CrowdEntry, CrowdTable } from '../scene/crowd-table.ts';
import type { CrowdSize } from '../scene/crowd-totals.ts';
import { structWords } from '../struct-words.ts';
import { MovementState } from './movement-state.ts';
import { rowsIn } from './rows.ts';

const BLOCK_ROWS = structs.Block.words / 4;

/** What shaders/engine/movement/resolve.wgsl can be specialised for. */
const Variant = { PLACEMENTS: 0, ANIMATIONS: 1, ROOT_MOTION: 2 } as const;

/** Some of a crowd's records, and their place in the movement array. */
interface Section {
  /** The word among the headers that has its row. */
  readonly field: number;
  readonly row: number;
  readonly records: Records;
  /** Records that are resized get new words. */
  readonly words: Uint32Array;
  /** Whether the engine uploads its changes too. */
  readonly isShared: boolean;
}

/**
 * Keeps the crowds that have a movement in an array of their own. On every frame it works out where each of their members
 * is, and writes that over the member's plain records, which is all that culling, posing and impostors read. This is the
 * half that both APIs share.
 */
export abstract class ResolvePass<Storage extends Destroyable, Members extends Destroyable>
  implements MovementPass
{
  /** Its capacity is in rows. */
  protected abstract readonly array: Resizable<number, Storage>;
  /** It holds only the time. */
  protected readonly view = new FrameData();
  #storage: Storage | undefined;
  /** What layers are posed with, while some crowd has any. */
  #layered: Storage | undefined;
  #table: CrowdTable | undefined;
  #entries: CrowdEntry[] = [];
  #sections: Section[] = [];
  /** The blocks' headers name rows of the members' array, so they are written for its capacity. */
  #capacity = 0;
  /** The time that the members' array holds, unless something has changed since. */
  #resolved: number | undefined;

  protected abstract write(storage: Storage, row: number, words: Uint32Array<ArrayBuffer>): void;
  /** Fetches and compiles the shaders that pose layers, unless it has. */
  protected abstract loadLayers(): Promise<void>;
  /** Has the engine pose with those, and this array. Without one, it poses plainly again. */
  protected abstract poseLayers(storage: Storage | undefined): void;
  /** Runs each of some variants of the shader, for the blocks of these crowds. `rows` is the size of `members`. */
  protected abstract run(
    storage: Storage,
    members: Members,
    entries: readonly CrowdEntry[],
    rows: number,
    variants: readonly number[],
  ): void;

  async demand(crowds: readonly CrowdSize[]): Promise<Demand> {
    const rows = crowds.reduce(
      (sum, { movement, count }) => sum + (movement ? BLOCK_ROWS + movement.rowsFor(count) : 0),
      0,
    );
    if (crowds.some(({ movement }) => movement?.hasLayers)) await this.loadLayers();
    return [this.array, rows];
  }

  upload(table: CrowdTable): void {
    const entries = table.entries.filter(({ crowd }) => crowd.placement.mover);
    const last = this.#sections;
    const sections: Section[] = [];
    let row = BLOCK_ROWS * entries.length;
    for (const [block, { crowd }] of entries.entries()) {
      const shared: Records[] = Object.values(crowd.streams);
      for (const [name, records, index = 0] of crowd.movement instanceof MovementState
        ? crowd.movement.sections
        : []) {
        if (!records?.count) continue;
        sections.push({
          field: block * structs.Block.words + structs.Block.offsets[name] + index,
          row,
          records,
          words: records.words,
          isShared: shared.includes(records),
        });
        row += rowsIn(records);
      }
    }
    // The engine has room again once the last moving crowd has gone.
    if (entries.length === 0 && last.length > 0) this.array.destroy();
    const storage = entries.length > 0 ? this.array.take(row) : undefined;
    const isKept = (section: Section, index: number): boolean =>
      storage === this.#storage &&
      section.words === last[index]?.words &&
      section.row === last[index].row &&
      section.field === last[index].field;
    if (table !== this.#table || sections.length !== last.length || !sections.every(isKept))
      this.#capacity = 0;
    for (const [index, section] of sections.entries())
      this.#uploadSection(storage as Storage, section, isKept(section, index));
    const layered = entries.some(({ crowd }) => crowd.movement?.hasLayers) ? storage : undefined;
    if (layered !== this.#layered) this.poseLayers(layered);
    this.#layered = layered;
    [this.#storage, this.#table, this.#entries, this.#sections] = [storage, table, entries, sections];
  }

  #uploadSection(storage: Storage, { records, row, isShared }: Section, isKept: boolean): void {
    const changed = records.changed.take();
    if (isShared) for (const [first, end] of changed) records.changed.add(first, end);
    for (const [first, end] of isKept ? changed : [[0, records.count]]) {
      if (first >= records.count) continue;
      const [offset, words] = rowsOf(records, first, Math.min(end, records.count));
      this.write(storage, row + offset, words);
      this.#resolved = undefined;
    }
  }

  resolve(time: number, members: Destroyable, capacity: number): void {
    const storage = this.#storage;
    if (!storage || (capacity === this.#capacity && time === this.#resolved)) return;
    if (capacity !== this.#capacity) this.write(storage, 0, this.#headers(capacity));
    [this.#capacity, this.#resolved] = [capacity, time];
    this.view.setTime(time);
    const tables = this.#entries.map(({ crowd }) =>
      crowd.movement instanceof MovementState ? crowd.movement.table : undefined,
    );
    const variants: number[] = [
      tables.some((table) => table?.hasTravel) ? Variant.ROOT_MOTION : Variant.PLACEMENTS,
    ];
    if (tables.some(Boolean)) variants.push(Variant.ANIMATIONS);
    this.run(storage, members as Members, this.#entries, memberRows(capacity), variants);
  }

  #headers(capacity: number): Uint32Array<ArrayBuffer> {
    const streams = streamHeader(capacity);
    const headers = Uint32Array.from(
      this.#entries.flatMap(({ count, firstMember }) =>
        structWords(structs.Block, {
          count,
          firstMember,
          placementTarget: firstRow(streams, 'placement', firstMember),
          animationTarget: firstRow(streams, 'animation', firstMember),
          targetRows: memberRows(capacity),
        }),
      ),
    );
    for (const { field, row } of this.#sections) headers[field] = row;
    return headers;
  }

  destroy(): void {
    this.array.destroy();
  }
}
