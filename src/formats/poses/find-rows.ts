// Separates rows of angles from the words around them.
import { DATE_OR_TIME } from './angles.ts';
import type { Line } from './cells.ts';

/** Titles of a first column that counts the rows. */
const COUNTER = /^(|#|no\.?|id|index|row|pose|key|frame|t|time|seconds?)( ?\(s\))?$/i;
/** What C and spreadsheets print for a sum that went wrong. */
const FAILED_NUMBER = /^([-+]?(nan(\(\w*\))?|inf(inity)?)|#.+)$/i;

/** A heading may hold a number, as in "Verse 2" or "Bars 9 to 16". A row with a slip in it is still mostly numbers. */
function isRow({ cells }: Line): boolean {
  const filled = cells.filter((cell) => cell !== '');
  const isScrap = (cell: string, i: number): boolean =>
    /\d\.\d/.test(cell) || (cell === '-' && i === filled.length - 1);
  const numbers = filled.filter((cell, i) => looksNumeric(cell) || (i > 0 && isScrap(cell, i))).length;
  return 2 * numbers > filled.length && (looksNumeric(filled[0]) || numbers > 2);
}

/** Whether the cell is meant as a number or several, valid or not. */
function looksNumeric(cell: string): boolean {
  if (DATE_OR_TIME.test(cell)) return false;
  return /^[-+]?[.,]?\d(?!\d*\p{L}{2})|\.\d+-?\d\./u.test(cell) || FAILED_NUMBER.test(cell);
}

function isCounting(cells: readonly string[]): boolean {
  return cells.length > 2 && cells.every((cell, i) => cell === (i === 0 ? '' : String(i - 1)));
}

function listLines(numbers: readonly number[]): string {
  const more = numbers.length > 5 ? ` and ${numbers.length - 5} more` : '';
  return `${numbers.length > 1 ? 'lines' : 'line'} ${numbers.slice(0, 5).join(', ')}${more}`;
}

/** The lines that are rows, and how many cells come before the angles in each. */
export function findRows(
  lines: readonly Line[],
  remarked: readonly number[],
  warnings: string[],
): { rows: Line[]; margin: number } {
  const kinds = lines.map((line, i) => isRow(line) && !(i === 0 && isCounting(line.cells)));
  const rows = lines.filter((_, i) => kinds[i]);
  if (rows.length === 0) return { rows, margin: 0 };
  const above = lines[kinds.indexOf(true) - 1];
  const header = above?.cells.length === rows[0].cells.length && above.cells.length > 1 ? above : undefined;

  // Words to the right of every row's last angle are notes.
  const end = rows.reduce((most, { cells }) => Math.max(most, cells.findLastIndex(looksNumeric) + 1), 0);
  const noted = rows.filter(({ cells }) => cells.length > end);
  const words = [...noted, ...lines.filter((line, i) => !kinds[i] && line !== header)].map(
    ({ number }) => number,
  );
  const skipped = [...new Set([...words, ...remarked])].sort((a, b) => a - b);
  if (skipped.length > 0) warnings.push(`Text that is not angles is skipped, on ${listLines(skipped)}.`);

  let margin = 0;
  while (rows.every(({ cells }) => cells[margin] === '')) margin++;
  const isCounter = header !== undefined && COUNTER.test(header.cells[margin] ?? '-');
  if (
    isCounter ||
    rows.every(({ cells }) => /^\p{L}|:$/u.test(cells[margin]) && !looksNumeric(cells[margin]))
  ) {
    warnings.push('The first column names or counts the rows, and is skipped.');
    margin++;
  }
  return { rows: rows.map(({ number, cells }) => ({ number, cells: cells.slice(0, end) })), margin };
}
