import type { TextScanner } from '../text-scanner.ts';

export const EXPORT_AGAIN = 'Correct the line, or export the motion again.';

/** Far beyond any length or angle, and low enough that a chain of such lengths, squared, fits in 32 bits. */
const LARGEST_VALUE = 1e12;
const HASH = 35;
const SLASH = 47;

/** Passes blanks, line ends and comments, and tells whether any word is left. */
export function skipComments(scanner: TextScanner): boolean {
  while (scanner.skipToWord()) {
    if (!isAtComment(scanner)) return true;
    scanner.skipRest();
  }
  return false;
}

export function isAtComment(scanner: TextScanner): boolean {
  return scanner.peek() === HASH || (scanner.peek() === SLASH && scanner.bytes[scanner.at + 1] === SLASH);
}

/** The next word on any line, or '' at the end of the file. */
export function nextWord(scanner: TextScanner): string {
  return skipComments(scanner) ? scanner.word() : '';
}

/** The next number on this line. */
export function readValue(scanner: TextScanner): number {
  const value = scanner.number();
  if (Math.abs(value) <= LARGEST_VALUE) return value;
  const fault = Number.isNaN(value) ? `${scanner.quoteWord()} is not a number` : `${value} is too large`;
  throw scanner.error(`${fault}. ${EXPORT_AGAIN}`);
}
