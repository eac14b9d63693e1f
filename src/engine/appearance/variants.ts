import { longestSide } from '../../rig/bounds/box.ts';
import type { Records } from '../members/records.ts';
import type { PackedModel } from '../pack/packed-model.ts';
import { chooseChannels } from './appearance-table.ts';
import type { PlacedColumn } from './record-layout.ts';

/** Of a figure's size: a pixel of the largest impostor. Morph weights that differ by less look alike. */
const MORPH_STEP = 1 / 64;

function mix(hash: number, value: number): number {
  const first = Math.imul(hash ^ value, 0x9e3779b1);
  const second = Math.imul(first ^ (first >>> 15), 0x85ebca6b);
  return second ^ (second >>> 13);
}

const hashOf = (text: string): number =>
  [...text].reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 1);

/** A column that shows in an impostor's pictures. */
interface Term extends PlacedColumn {
  readonly seed: number;
  /** For a morph target, how far it moves the figure. */
  readonly offset: number;
}

/**
 * Sorts members by what their impostors' pictures would show. A variant is a hash of that, which does not depend on the
 * order of the columns, so crowds of one model share pictures. It is 0 for the model as it is.
 */
export class Variants {
  readonly #terms: readonly Term[];
  readonly #channels: number;
  readonly #morphStep: number;

  constructor(model: PackedModel, columns: readonly PlacedColumn[]) {
    const channels = chooseChannels(model, columns);
    const offsets = new Map<string, number>();
    for (const { name, offset } of model.targets) offsets.set(name, Math.max(offset, offsets.get(name) ?? 0));
    this.#morphStep = MORPH_STEP * longestSide(model.restBounds);
    this.#channels = channels.reduce((hash, { name }) => mix(hash, hashOf(name)), 0);
    this.#terms = columns
      .filter((column) => column.kind !== 'opacities' && !channels.includes(column))
      .map((column) => ({
        ...column,
        seed: hashOf(column.kind + column.name),
        offset: offsets.get(column.name) ?? 0,
      }))
      .filter(({ kind, offset }) => kind !== 'morphs' || 2 * offset > this.#morphStep);
  }

  /** Of the record at the word `at`. */
  of({ words, floats }: Records, at: number): number {
    let variant = this.#channels;
    for (const { kind, word, bit, isHiddenAtFirst, seed, offset } of this.#terms) {
      let value = words[at + word];
      if (kind === 'parts') value = ((value >>> bit) & 1) ^ Number(isHiddenAtFirst ?? false);
      if (kind === 'morphs' && value)
        value = 1 + Math.round(((floats[at + word] - 1) * offset) / this.#morphStep);
      if (value) variant = (variant + mix(seed, value)) | 0;
    }
    return variant >>> 0;
  }

  /** How far a record's morph weights may take the figure beyond where its clips do. */
  marginOf({ words }: Records, at: number): number {
    return this.#terms.reduce(
      (sum, { kind, word, offset }) => sum + (kind === 'morphs' && words[at + word] ? offset : 0),
      0,
    );
  }
}
