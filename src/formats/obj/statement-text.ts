import type { TextScanner } from '../text-scanner.ts';

const HASH = 35;
const SLASH = 47;

/** Whether a word that is no comment follows on this line. */
export function hasValue(scanner: TextScanner): boolean {
  if (!scanner.hasWord()) return false;
  const byte = scanner.bytes[scanner.at];
  return byte !== HASH && !(byte === SLASH && scanner.bytes[scanner.at + 1] === SLASH);
}

/** The rest of the line, less a comment. 3ds Max calls materials "Material #25", so `#` before a digit is none. */
export function readName(scanner: TextScanner): string {
  if (!scanner.hasWord()) return '';
  let text = scanner.rest();
  const lines: string[] = [];
  while (text.endsWith(' \\') && scanner.skipToWord()) {
    lines.push(text.slice(0, -1).trim());
    text = scanner.rest();
  }
  return [...lines, text]
    .join(' ')
    .split(/(?:^|\s)#(?!\d)|\s\/\//, 1)[0]
    .trim();
}
