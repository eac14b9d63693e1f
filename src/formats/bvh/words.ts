import type { TextScanner } from '../text/text-scanner.ts';

export const EXPORT_AGAIN = 'Correct the line, or export the motion again.';

/** Far beyond any length or angle, and low enough that a chain of such lengths, squared, fits in 32 bits. */
const LARGEST_VALUE = 1e12;
/** Set in a letter's code, this bit makes it lower case. */
const LOWER_CASE = 32;
const SPACE = 32;
const HASH = 35;
const SLASH = 47;

/** Passes blanks, line ends and comments, and returns whether any word is left. */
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

/** Passes the next word, on any line, if it is `keyword` in any letter case. `keyword` is in lower case. */
export function takeKeyword(scanner: TextScanner, keyword: string): boolean {
  skipComments(scanner);
  const { bytes, at } = scanner;
  for (let i = 0; i < keyword.length; i++) {
    if ((bytes[at + i] | LOWER_CASE) !== keyword.charCodeAt(i)) return false;
  }
  if (bytes[at + keyword.length] > SPACE) return false;
  scanner.at += keyword.length;
  return true;
}

export function unexpectedWord(scanner: TextScanner, expected: string): Error {
  const found = skipComments(scanner) ? `${scanner.quoteWord()} stands` : 'the file ends';
  return scanner.error(`${found} where ${expected} should be. ${EXPORT_AGAIN}`);
}

/** The next number on this line. */
export function readValue(scanner: TextScanner): number {
  const value = scanner.number();
  if (Math.abs(value) <= LARGEST_VALUE) return value;
  const fault = Number.isNaN(value) ? `${scanner.quoteWord()} is not a number` : `${value} is too large`;
  throw scanner.error(`${fault}. ${EXPORT_AGAIN}`);
}
