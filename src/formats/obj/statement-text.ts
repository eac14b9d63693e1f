import { enforceLimit } from '../limits.ts';
import type { TextScanner } from '../text/text-scanner.ts';

const HASH = 35;
const SLASH = 47;
/**
 * A `#` that stands apart, either mark after a file name, or a `//` that starts no path.
 * "Material #25" and "#ff0000" are names, and Blender's paths start with `//`.
 */
const COMMENT = /(?:^|\s)#(?![^\s#])|(?<=\.[a-z]{3,4}"?)\s+(?:#|\/\/)|\s\/\/(?!\S+\.[a-z]{3,4}$)/i;

/** Whether a word that is no comment follows on this line. */
export function hasValue(scanner: TextScanner): boolean {
  if (!scanner.hasWord()) return false;
  const byte = scanner.bytes[scanner.at];
  return byte !== HASH && !(byte === SLASH && scanner.bytes[scanner.at + 1] === SLASH);
}

/** The rest of the line, less a comment. */
export function readName(scanner: TextScanner): string {
  if (!scanner.hasWord()) return '';
  const start = scanner.at;
  const readLine = (): string => {
    const { at } = scanner;
    scanner.skipRest();
    enforceLimit('nameBytes', scanner.at - start, 'at least');
    scanner.at = at;
    return scanner.rest();
  };
  let text = readLine();
  const lines: string[] = [];
  while (text.endsWith(' \\') && scanner.skipToWord()) {
    lines.push(text.slice(0, -1).trim());
    text = readLine();
  }
  return [...lines, text].join(' ').split(COMMENT, 1)[0].trim();
}

/** The paths of an `mtllib` statement. They may hold spaces, and so does the list. */
export function splitLibraries(list: string): string[] {
  return list.split(/(?<=\.mtl"?)\s+/i).filter((path) => path !== '');
}

export const unquote = (path: string): string => path.replace(/^"(.*)"$/, '$1');
