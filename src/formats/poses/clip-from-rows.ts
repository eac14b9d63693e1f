import {
  checkArray,
  checked,
  checkFields,
  checkLength,
  checkPositive,
  checkString,
  isFloat,
  refuse,
} from '../../rig/check/check-value.ts';
import type { AngleTrack, Clip } from '../../rig/clip.ts';
import { type ColumnMap, checkColumnMap } from './column-map.ts';

export interface RowOptions {
  /** 1 unless given. */
  readonly secondsPerRow?: number;
}

function checkRows(rows: readonly (readonly number[])[]): void {
  checkArray(rows, 'rows');
  if (rows.length === 0) refuse('rows.length', 'at least 1', 0);
  for (const [i, row] of rows.entries()) {
    checkArray(row, `rows[${i}]`);
    checkLength(row, `rows[${i}]`, rows[0].length, 'as in the first row');
    const bad = row.findIndex((value) => !isFloat(value));
    if (bad >= 0) refuse(`rows[${i}][${bad}]`, 'a finite number', row[bad]);
  }
}

/**
 * A clip that passes evenly from each row of degrees to the next, and ends on the last: a linear angle track for
 * each turn of the map. Columns that only the rows or only the map have turn nothing.
 *
 * @example
 * const clip = clipFromRows(parsePoseText(text).rows, oneAxisMap([1, 2, 3, 4]), { secondsPerRow: 0.5 });
 */
export function clipFromRows(
  rows: readonly (readonly number[])[],
  map: ColumnMap,
  options: RowOptions & { readonly name?: string } = {},
): Clip {
  return checked('clipFromRows', () => {
    checkFields(options, 'options', ['name', 'secondsPerRow']);
    const { name = 'Poses', secondsPerRow = 1 } = options;
    checkString(name, 'name');
    checkRows(rows);
    checkColumnMap(map);
    checkPositive(secondsPerRow, 'secondsPerRow');
    checkPositive(secondsPerRow * rows.length, 'secondsPerRow times the number of rows');

    const times = new Float32Array(rows.map((_, i) => i * secondsPerRow));
    const tracks = map.slice(0, rows[0].length).flatMap((turns, column) =>
      turns.map(({ joint, axis, sign }): AngleTrack => {
        const values = new Float32Array(rows.map((row) => sign * row[column] + 0));
        return { joint, property: 'angle', axis, interpolation: 'linear', times, values };
      }),
    );
    return { name, duration: (rows.length - 1) * secondsPerRow, tracks };
  });
}
