// Reads the angles that cells spell.
import { describeValue, isFloat } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import type { Line } from './cells.ts';

export const DATE_OR_TIME = /^\d{1,4}([-./:])\d{1,2}\1\d{2,4}$|^\d\d?:\d\d$/;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;
const GROUPED = { '.': /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, ',': /^[-+]?[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/ };

export function refuseCell(line: number, column: number, cell: string, fault: string): RigstageError {
  return new RigstageError(
    'invalid-file',
    `line ${line}, column ${column}: ${describeValue(cell)} ${fault}.`,
  );
}

/** The file's decimal mark. One cell that cannot be a grouping of thousands settles it. */
export function findDecimalMark(lines: readonly Line[]): '.' | ',' {
  let doubt: RigstageError | undefined;
  let hasBareCells = false;
  for (const { number, cells } of lines) {
    for (const [i, cell] of cells.entries()) {
      const [point, comma] = [cell.lastIndexOf('.'), cell.lastIndexOf(',')];
      if (comma > point && !GROUPED['.'].test(cell)) return ',';
      if (point > comma && !GROUPED[','].test(cell)) return '.';
      if (comma < 0) hasBareCells = true;
      else
        doubt ??= refuseCell(number, i + 1, cell, 'may hold decimals or thousands. Write it without a comma');
    }
  }
  if (doubt && hasBareCells) throw doubt;
  return doubt ? ',' : '.';
}

/** A cell's angle, or nothing if it spells none. */
export function readAngle(cell: string, mark: '.' | ','): number | undefined {
  const ungrouped = GROUPED[mark].test(cell) ? cell.replaceAll(mark === '.' ? ',' : '.', '') : cell;
  const plain = mark === ',' ? ungrouped.replace(',', '.') : ungrouped;
  // Adding 0 turns -0 into 0.
  const angle = NUMBER.test(plain) ? Number(plain) + 0 : undefined;
  return isFloat(angle) ? angle : undefined;
}

/** `text` cut after each run of `decimals` decimals. What does not fit that form stays in the last piece. */
function cutRun(text: string, decimals: number): { pieces: string[]; isWhole: boolean } {
  const pieces: string[] = text.match(new RegExp(`[-+]?(0|[1-9]\\d*)\\.\\d{${decimals}}`, 'gy')) ?? [];
  const rest = text.slice(pieces.join('').length);
  return { pieces: rest ? [...pieces, rest] : pieces, isWhole: rest === '' };
}

/** Splits numbers that were printed with no separator, such as `49.00-145.0025.00`, by their fixed decimals. */
export function splitUnseparated(lines: readonly Line[], warnings: string[]): readonly Line[] {
  const isGlued = (cell: string): boolean => /^[-+]?\d+\.\d[^.]*\./.test(cell);
  const decimalsOf = (cell: string): number => cell.length - 1 - cell.lastIndexOf('.');
  const fits = (cell: string): boolean => isGlued(cell) && cutRun(cell, decimalsOf(cell)).isWhole;
  const sample = lines.find(({ cells }) => cells.some(fits))?.cells.find(fits);
  if (!sample) return lines;
  const decimals = decimalsOf(sample);
  warnings.push(
    `The angles have no spaces between them. They are split after ${decimals === 1 ? '1 decimal' : `${decimals} decimals`}.`,
  );
  const cut = (cell: string): string[] =>
    /^[-+]?\d+\.\d/.test(cell) && !DATE_OR_TIME.test(cell) ? cutRun(cell, decimals).pieces : [cell];
  return lines.map(({ number, cells }) => ({ number, cells: cells.flatMap(cut) }));
}
