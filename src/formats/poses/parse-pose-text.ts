import { checked, checkFields, checkString, checkWhole } from '../../rig/check/check-value.ts';
import { RigstageError } from '../../rig/error.ts';
import { findDecimalMark, readAngle, refuseCell, splitUnseparated } from './angles.ts';
import { cutCells, type Line } from './cells.ts';
import { findRows } from './find-rows.ts';

export interface PoseTextOptions {
  /** How many angles make a pose. Needed only where the lines do not tell. */
  readonly columns?: number;
}

export interface PoseText {
  /** Degrees: a row a pose, all of one length. */
  rows: number[][];
  warnings: string[];
}

const MAX_COLUMNS = 65_536;
/** Characters: some 5 million angles, whose cells take a few hundred megabytes. */
const LONGEST_TEXT = 2 ** 25;
/** Two poses of the usual 20 columns. A lone line this long may well hold several. */
const SEVERAL_POSES = 40;

/** The commonest length, of which the last line has no say, since it may be cut short. */
function usualLength(lines: readonly Line[]): number {
  const counts = new Map<number, number>();
  let usual = lines[0].cells.length;
  for (const { cells } of lines.slice(0, -1)) {
    counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
    if ((counts.get(cells.length) ?? 0) > (counts.get(usual) ?? 0)) usual = cells.length;
  }
  return usual;
}

/** Throws unless the lines can be dealt into poses of `width` angles with none of them out of step. */
function checkLengths(lines: readonly Line[], margin: number, width: number, isGiven: boolean): void {
  if (lines.length === 1) return;
  const usual = usualLength(lines) - margin;
  const isWrapped = isGiven && width % usual === 0;
  for (const line of lines) {
    const length = line.cells.length - margin;
    if (length === (isWrapped ? usual : width) || (isGiven && length % width === 0)) continue;
    if (line === lines.at(-1) && length < Math.max(width, usual)) continue;
    const remedy =
      isGiven && usual !== width ? 'Correct the number of columns' : 'Give every row the same number';
    throw new RigstageError(
      'invalid-file',
      `line ${line.number} has ${length} ${length === 1 ? 'angle' : 'angles'}, but a pose has ${width}. ${remedy}.`,
    );
  }
}

function splitIntoRows(
  lines: readonly Line[],
  margin: number,
  width: number,
  warnings: string[],
): number[][] {
  const mark = findDecimalMark(lines);
  const rows: number[][] = [];
  let row: number[] = [];
  let firstGap: string | undefined;
  const held = (): number => rows.at(-1)?.[row.length] ?? 0;
  for (const line of lines) {
    const { number, cells } = line;
    for (let i = margin; i < cells.length; i++) {
      if (cells[i] === '') firstGap ??= `line ${number}, column ${i + 1}`;
      // The file may end in the middle of a number.
      if (cells[i] === '-' && i === cells.length - 1 && line === lines.at(-1)) break;
      const angle = cells[i] === '' ? held() : readAngle(cells[i], mark);
      if (angle === undefined)
        throw refuseCell(number, i + 1, cells[i], 'is not an angle. Write a number of degrees');
      if (row.push(angle) < width) continue;
      rows.push(row);
      row = [];
    }
  }
  if (firstGap) warnings.push(`Empty cells, first on ${firstGap}, keep the angle of the row before.`);
  if (row.length === 0) return rows;
  const rest = rows.length > 0 ? 'keep the angles of the row before' : 'are 0';
  warnings.push(`The last row stops after ${row.length} of its ${width} columns. The others ${rest}.`);
  while (row.length < width) row.push(held());
  return [...rows, row];
}

/**
 * Reads rows of joint angles, as a C program, a person or a spreadsheet wrote them. Throws `'invalid-file'` with
 * the line and column of a fault, or `'invalid-argument'` if the text has no line breaks and `columns` is needed.
 *
 * @example
 * const { rows, warnings } = parsePoseText('0.0 0.0 \n45.0 -30.0 \n');
 */
export function parsePoseText(text: string, options: PoseTextOptions = {}): PoseText {
  checked('parsePoseText', () => {
    checkString(text, 'text');
    checkFields(options, 'options', ['columns']);
    if (options.columns !== undefined) checkWhole(options.columns, 'columns', 1, MAX_COLUMNS);
  });
  if (text.length > LONGEST_TEXT) {
    const [found, most] = [text.length, LONGEST_TEXT].map((count) => count.toLocaleString('en'));
    throw new RigstageError(
      'too-large',
      `The text has ${found} characters, and the limit is ${most}. Split it.`,
    );
  }
  const { columns } = options;
  const warnings: string[] = [];
  const { lines: all, remarked } = cutCells(text);
  const { rows: lines, margin } = findRows(splitUnseparated(all, warnings), remarked, warnings);
  if (lines.length === 0) {
    throw new RigstageError(
      'invalid-file',
      'The text has no rows of angles. Write a line of numbers for each pose.',
    );
  }
  const length = usualLength(lines) - margin;
  const width = columns ?? length;
  checkLengths(lines, margin, width, columns !== undefined);
  if (lines.length > 1 && width !== length) {
    warnings.push(`Lines have ${length} angles, and are read as poses of ${width}.`);
  }
  if (lines.length === 1 && columns === undefined) {
    const remedy = 'Give the row width: the number of columns in a pose.';
    const isEnded = /[\r\n]/.test(text);
    if (!isEnded && length >= SEVERAL_POSES) {
      throw new RigstageError(
        'invalid-argument',
        `The text has ${length} angles and no line breaks. ${remedy}`,
      );
    }
    if (!isEnded || length > SEVERAL_POSES) {
      warnings.push(
        `All ${length} angles are on one line, and are read as one pose. Are there more? ${remedy}`,
      );
    }
  }
  return { rows: splitIntoRows(lines, margin, width, warnings), warnings };
}
