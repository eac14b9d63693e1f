// Cuts pose text into lines of cells, whichever way a program, a person or a spreadsheet separated them.

export interface Line {
  /** Counted from 1. */
  readonly number: number;
  readonly cells: readonly string[];
}

export interface Cells {
  /** Those that hold anything. */
  readonly lines: readonly Line[];
  /** The numbers of the lines that held a comment or a backslash. */
  readonly remarked: readonly number[];
}

/** `#` starts a comment, but not a spreadsheet's error value. */
const REMARK = /\/\*.*?(\*\/|$)|(\/\/|#(?!N\/A|[A-Z/0]+[!?])).*|\\/g;
const DECIMAL_COMMA = /^[-+]?\d[\d.]*,\d+(e[-+]?\d+)?$/i;

/** Judged by the line with the most digits, which is sure to be a row and not a heading. */
function findSeparator(lines: readonly string[]): string {
  let [sample, most] = ['', -Infinity];
  for (const line of lines.slice(0, 100)) {
    const digits = line.replace(/\D/g, '').length - line.replace(/\P{L}/gu, '').length;
    if (digits > most) [sample, most] = [line, digits];
  }
  const bare = sample.replace(/"[^"]*"/g, '0').trim();
  const found = [';', '\t', '|'].find((separator) => bare.slice(0, -1).includes(separator));
  if (found) return found;
  const words = bare.split(/\s+/);
  const partsWords = (word: string): boolean =>
    word.includes(',') && (words.length === 1 || !DECIMAL_COMMA.test(word));
  return words.some(partsWords) ? ',' : ' ';
}

function splitLine(line: string, separator: string): string[] {
  if (separator === ' ') return line.replaceAll('"', ' ').trim().split(/\s+/);
  const cells = [''];
  for (const [i, piece] of line.split('"').entries()) {
    const isQuoted = i % 2 === 1;
    for (const [j, text] of (isQuoted ? [piece] : piece.split(separator)).entries()) {
      if (j > 0) cells.push(text);
      else cells[cells.length - 1] += text;
    }
  }
  // Editors turn some spaces into tabs, and people add a row with spaces to a file of commas.
  return cells.flatMap((cell) => (/^[-+.,\d\s]+$/.test(cell) ? cell.trim().split(/\s+/) : cell.trim()));
}

export function cutCells(text: string): Cells {
  const remarked: number[] = [];
  const plain = text
    .replace(/[°º\u200b-\u200f\ufeff[\]{}]/g, '')
    .normalize('NFKC')
    .replace(/[−–]/g, '-')
    .split(/\r\n?|\n/)
    .map((line, i) => {
      const kept = line.replace(REMARK, ' ');
      if (kept !== line) remarked.push(i + 1);
      return kept
        .replace(/(?!\t)\p{Cc}/gu, ' ')
        .trimEnd()
        .replace(/;$/, '');
    });
  const separator = findSeparator(plain.filter((line) => /\d/.test(line)));
  const lines = plain.flatMap((line, i): Line | [] => {
    const cells = splitLine(line, separator);
    while (cells.at(-1) === '') cells.pop();
    return cells.length > 0 ? { number: i + 1, cells } : [];
  });
  return { lines, remarked };
}
