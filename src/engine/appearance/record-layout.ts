import structs from '../../../shaders/engine/appearance.wgsl?layout';
import type { Column } from '../../rig/threads/member-fields.ts';

export const { offsets: RECORD } = structs.Record;

/** A column, and where a member's record keeps it. */
export interface PlacedColumn extends Column {
  readonly word: number;
  /** In that word, for a part. */
  readonly bit: number;
}

export interface RecordLayout {
  readonly columns: readonly PlacedColumn[];
  /** Whole rows of four. */
  readonly words: number;
}

/** A column's place depends only on those before it, so records keep their words when more are added. */
export function layOutRecord(columns: readonly Column[]): RecordLayout {
  let [end, parts, partsWord] = [structs.Record.words, 0, 0];
  const placed = columns.map((column): PlacedColumn => {
    if (column.kind === 'opacities') return { ...column, word: RECORD.transparency, bit: 0 };
    if (column.kind !== 'parts') return { ...column, word: end++, bit: 0 };
    if (parts % 32 === 0) partsWord = end++;
    return { ...column, word: partsWord, bit: parts++ % 32 };
  });
  return { columns: placed, words: 4 * Math.ceil(end / 4) };
}
