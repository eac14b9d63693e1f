import { Records } from '../members/records.ts';

/** Of 16 bytes: what some records take, or would if there were so many. */
export const rowsIn = ({ layout, count }: Records, records = count): number =>
  Math.ceil((records * layout.words) / 4);

/** A table of zeros for the GPU. */
export function createRows(count: number): Records {
  const rows = new Records({ words: 4, offsets: {} });
  rows.resize(count);
  return rows;
}
