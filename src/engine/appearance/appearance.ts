import structs from '../../../shaders/engine/member.wgsl?layout';
import type { Column } from '../../rig/threads/member-fields.ts';
import type { LooksRecords } from '../members/looks.ts';
import { Flag, type PlacementRecords } from '../members/placement/placement-records.ts';
import { type MemberRun, Records } from '../members/records.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { packTable, tableRows } from './appearance-table.ts';
import { layOutRecord, type PlacedColumn, RECORD } from './record-layout.ts';
import { Variants } from './variants.ts';

const { words: LOOKS_WORDS, offsets: Looks } = structs.Looks;
/** Tells black from a member with no colour of its own. */
const HAS_COLOR = 2 ** 24;

/** What it needs of its crowd. */
interface Crowd {
  readonly model: PackedModel;
  readonly count: number;
  readonly looks: LooksRecords;
  readonly placement: PlacementRecords;
  appearance: Appearance | undefined;
}

type Write = (row: number, words: Uint32Array<ArrayBuffer>) => void;

/** The colours, parts, opacities and morph weights that a crowd's members have of their own. Its columns never change. */
export class Appearance {
  readonly columns: readonly PlacedColumn[];
  /** Whether members may be less than opaque. */
  readonly fades: boolean;
  /** How many members each variant has, as of the last upload. */
  readonly variantCounts = new Map<number, number>();
  /** Counts the times that a member's variant has changed. */
  variantChanges = 0;
  readonly #records: Records;
  readonly #stride: number;
  #variants: Variants | undefined;
  /** The row of the first member's record. */
  #firstRow = 0;

  constructor(columns: readonly Column[]) {
    const layout = layOutRecord(columns);
    this.columns = layout.columns;
    this.fades = columns.some(({ kind }) => kind === 'opacities');
    this.#stride = layout.words;
    this.#records = new Records({ words: layout.words, offsets: RECORD });
  }

  /** On the GPU, with its table. */
  rowsFor(model: PackedModel, count: number): number {
    return tableRows(model) + (count * this.#stride) / 4;
  }

  /** Takes the place of a crowd's appearance, whose columns it starts with. */
  install(crowd: Crowd): void {
    const old = crowd.appearance;
    crowd.appearance = this;
    this.resize(crowd.count);
    for (let member = 0; old && member < crowd.count; member++) {
      const record = old.#records.words.subarray(member * old.#stride, (member + 1) * old.#stride);
      this.#records.words.set(record, member * this.#stride);
    }
  }

  /** New members are as the model is. A new table must follow. */
  resize(count: number): void {
    this.#records.resize(count);
  }

  /** Makes some members as the model is. */
  reset(first: number, count: number): void {
    for (let at = first * this.#stride; at < (first + count) * this.#stride; at += this.#stride)
      this.#records.words.fill(0, at + RECORD.transparency, at + this.#stride);
    this.#records.touch(first, count);
  }

  /** A column whose memory was refused has been reported, and is left out. */
  set(column: number, { first, count, values, stride }: MemberRun): void {
    if (column >= this.columns.length) return;
    const { kind, word, bit, isHiddenAtFirst = false } = this.columns[column];
    const { words, floats } = this.#records;
    for (let index = 0, at = first * this.#stride + word; index < count; index++, at += this.#stride) {
      const value = values[index * stride];
      if (kind === 'colors') words[at] = value < 0 ? 0 : HAS_COLOR + value;
      else if (kind === 'morphs') floats[at] = 1 + value;
      else if (kind === 'opacities') floats[at] = 1 - value;
      else words[at] = (words[at] & ~(1 << bit)) | (Number(!value !== isHiddenAtFirst) << bit);
    }
    this.#records.touch(first, count);
  }

  /** Writes what has changed or, for a new table, all. `start` is the row of its table. Gives the members that differ from before. */
  upload(crowd: Crowd, start: number, isNew: boolean, write: Write): (readonly [number, number])[] {
    const { words, changed, count } = this.#records;
    const edited = changed.take();
    if (isNew) this.#layOut(crowd, start, write);
    let renumbered = count;
    for (const [first, end] of isNew ? [[0, count]] : edited) {
      renumbered = this.#sortIntoVariants(first, end, isNew);
      write(this.rowOf(first), words.subarray(first * this.#stride, end * this.#stride));
    }
    return isNew ? [...edited, [renumbered, count]] : edited;
  }

  /** Writes the table, and points each member to its record and each record to the table. */
  #layOut({ model, count, looks, placement }: Crowd, start: number, write: Write): void {
    write(start, packTable(model, this.columns));
    this.#firstRow = start + tableRows(model);
    this.#variants = new Variants(model, this.columns);
    this.variantCounts.clear();
    looks.resize(count);
    for (let member = 0; member < count; member++) {
      looks.words[member * LOOKS_WORDS + Looks.appearance] = this.rowOf(member);
      this.#records.words[member * this.#stride + RECORD.table] = this.rowOf(member) - start;
    }
    looks.touch(0, count);
    placement.setFlag(Flag.HAS_LOOKS, 0, count);
  }

  /** Gives the first member whose variant has changed, or else `end`. */
  #sortIntoVariants(first: number, end: number, isNew: boolean): number {
    let firstChanged = end;
    const { words } = this.#records;
    const counts = this.variantCounts;
    for (let at = first * this.#stride; at < end * this.#stride; at += this.#stride) {
      const [old, variant] = [words[at + RECORD.variant], this.#variants?.of(this.#records, at) ?? 0];
      if (variant !== old) firstChanged = Math.min(firstChanged, at / this.#stride);
      else if (!isNew) continue;
      const left = isNew ? undefined : counts.get(old);
      if (left === 1) counts.delete(old);
      else if (left) counts.set(old, left - 1);
      counts.set(variant, 1 + (counts.get(variant) ?? 0));
      words[at + RECORD.variant] = variant;
      this.variantChanges++;
    }
    return firstChanged;
  }

  /** Among the models' rows, as of the last upload. */
  rowOf(member: number): number {
    return this.#firstRow + (member * this.#stride) / 4;
  }

  /** As of the last upload. */
  variantOf(member: number): number {
    return this.#records.words[member * this.#stride + RECORD.variant];
  }

  /** A member of a variant that has some. */
  exampleOf(variant: number): number {
    let member = 0;
    while (member < this.#records.count - 1 && this.variantOf(member) !== variant) member++;
    return member;
  }

  /** How far a member's morph weights may take it beyond where its clips do. */
  marginOf(member: number): number {
    return this.#variants?.marginOf(this.#records, member * this.#stride) ?? 0;
  }

  opacityOf(member: number): number {
    return 1 - this.#records.floats[member * this.#stride + RECORD.transparency];
  }

  #find(kind: Column['kind'], name: string): PlacedColumn | undefined {
    return this.columns.find((column) => column.kind === kind && column.name === name);
  }

  shows(member: number, part: string): boolean {
    const column = this.#find('parts', part);
    const isReversed =
      column && (this.#records.words[member * this.#stride + column.word] >>> column.bit) & 1;
    return this.opacityOf(member) > 0 && Boolean(isReversed) === Boolean(column?.isHiddenAtFirst);
  }

  /** Nothing if the member leaves it to its clips. */
  weightOf(member: number, target: string): number | undefined {
    const column = this.#find('morphs', target);
    const stored = column && this.#records.floats[member * this.#stride + column.word];
    return stored ? stored - 1 : undefined;
  }
}
